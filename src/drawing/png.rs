use std::sync::LazyLock;

use resvg::{
    tiny_skia::{Pixmap, Transform},
    usvg::{self, fontdb},
};

/// A pixel takes four bytes, and is held twice while it is encoded.
const MAX_MEGAPIXELS: u64 = 100;

/// Fonts are built in, so that a picture is the same on every machine.
static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    usvg::FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.load_font_data(dejavu::serif::bold().to_vec());
        fonts
    })
});

/// Draws `svg` at `width` pixels across. Its text may use DejaVu Sans and bold DejaVu Serif.
pub fn to_png(svg: &str, width: u32) -> Result<Vec<u8>, String> {
    let resolvers = usvg::Resolvers { font: &*FONTS, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(|error| error.to_string())?;
    let scale = width as f32 / tree.size().width();
    let height = (tree.size().height() * scale).round() as u32;
    if u64::from(width) * u64::from(height) > MAX_MEGAPIXELS * 1_000_000 {
        return Err(format!(
            "the picture would be {width} by {height} pixels, and a PNG has at most {MAX_MEGAPIXELS} million; \
             choose a smaller size or a shorter caption"
        ));
    }
    let mut pixmap = Pixmap::new(width, height).ok_or("the picture has no size")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().map_err(|error| error.to_string())
}
