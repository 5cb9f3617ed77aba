//! `content/site.toml`.

use serde_json::Value;

pub use crate::inputs::config::{Limits, parse_base_url};
use crate::{
    chess::notation::Notation,
    compat::diagnostic::{Diagnostic, with_findings},
    drawing::Colours,
    inputs::config,
    text::{Source, Strings},
};

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    /// Ends in `/`.
    pub base_url: Option<String>,
    pub language: String,
    /// The letters that the lessons are written in.
    pub notation: Notation,
    pub figurines: bool,
    /// `None` leaves the theme's colours, which differ by day and night.
    pub colours: Option<Colours>,
    /// A folder in `content/`, and the line of `site.toml` that names it.
    pub pieces: Option<(String, usize)>,
    pub strings: Strings,
    pub limits: Limits,
    pub extra: Value,
}

impl Config {
    pub fn read(source: Option<&Source>, base_url: Option<&str>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let config::Config {
            title,
            description,
            base_url,
            language,
            notation,
            figurines,
            colours,
            pieces,
            strings,
            limits,
            extra,
            ..
        } = with_findings(diagnostics, |findings| config::Config::read(source, base_url, findings));
        let notation = Notation::nearest(notation);
        Config { title, description, base_url, language, notation, figurines, colours, pieces, strings, limits, extra }
    }

    pub(in crate::compat) fn present(&self) -> config::Config {
        let Config {
            title,
            description,
            base_url,
            language,
            notation,
            figurines,
            colours,
            pieces,
            strings,
            limits,
            extra,
        } = self.clone();
        let notation = notation.into();
        config::Config {
            title,
            description,
            base_url,
            language,
            notation,
            figurines,
            colours,
            pieces,
            strings,
            limits,
            extra,
            ..Default::default()
        }
    }

    pub fn shown_notation(&self) -> Notation {
        Notation::nearest(self.present().shown_notation())
    }
}
