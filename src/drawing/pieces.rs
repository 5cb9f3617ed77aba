use base64::{Engine, prelude::BASE64_STANDARD};

use crate::embedded::built_in_file;

pub const PIECE_NAMES: [&str; 12] = ["wK", "wQ", "wR", "wB", "wN", "wP", "bK", "bQ", "bR", "bB", "bN", "bP"];

/// Twelve SVG files, in the order of [`PIECE_NAMES`].
#[derive(Debug, Clone, Default)]
pub enum PieceSet {
    #[default]
    BuiltIn,
    /// Drawn as images, so that their ids, styles and scripts cannot reach the page.
    Custom(Vec<Vec<u8>>),
}

impl PieceSet {
    /// The `<defs>` content for a page; `assets` is the way from it to the theme's files.
    pub fn page_shapes(&self, assets: &str) -> String {
        match self {
            PieceSet::BuiltIn => self.embedded_shapes(),
            PieceSet::Custom(_) => PIECE_NAMES.map(|name| image(name, &format!("{assets}pieces/{name}.svg"))).concat(),
        }
    }

    /// The same, needing no other file.
    pub fn embedded_shapes(&self) -> String {
        let shape = |(index, name): (usize, &&str)| match self {
            PieceSet::Custom(files) => {
                image(name, &format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(&files[index])))
            }
            PieceSet::BuiltIn => {
                let file = String::from_utf8_lossy(built_in_file(&format!("pieces/{name}.svg")).unwrap_or_default());
                let drawing = file.trim_end().split_once('>').and_then(|(_, rest)| rest.strip_suffix("</svg>"));
                format!("<g id=\"{name}\">{}</g>", drawing.unwrap_or_default())
            }
        };
        PIECE_NAMES.iter().enumerate().map(shape).collect()
    }
}

fn image(name: &str, address: &str) -> String {
    format!(r#"<image id="{name}" width="100" height="100" href="{address}"/>"#)
}
