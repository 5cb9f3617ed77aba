//! The default theme, with a site's own `templates/` laid over it.

use std::sync::Arc;

use super::{config::Config, load::SiteFolder};
use crate::{
    compat::{
        blocks::calculator::Calculator,
        diagnostic::{Diagnostic, with_findings},
    },
    outputs::html::theme,
};
pub use crate::{
    embedded::{BUILT_IN, built_in_file},
    outputs::html::theme::Theme,
};

/// A template's error, in the template.
#[deprecated = "use `Project`"]
pub fn diagnose(error: &tera::Error) -> Diagnostic {
    Diagnostic::of(theme::finding_of(error))
}

impl Theme {
    #[deprecated = "use `Project`"]
    pub fn new(
        overrides: Vec<(String, Vec<u8>)>,
        config: &Config,
        folder: &SiteFolder,
        calculator: &Arc<Calculator>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        with_findings(diagnostics, |findings| {
            Theme::load(overrides, &config.present(), &folder.0, &calculator.queries(), findings)
        })
    }
}
