//! The command line.

pub use crate::commands::cli::{Failure, Outcome, run};

pub mod terminal {
    use annotate_snippets::Renderer;

    pub use crate::commands::cli::terminal::{ProgressBar, counted, print_data, print_error, print_status};
    use crate::{commands::cli::terminal, compat::diagnostic::Diagnostic};

    #[deprecated = "use `Project`"]
    pub fn render_diagnostic(diagnostic: &Diagnostic, renderer: &Renderer) -> String {
        terminal::render_finding(&diagnostic.coded(), renderer)
    }

    #[deprecated = "use `Project`"]
    pub fn print_diagnostics(diagnostics: &[Diagnostic]) {
        terminal::print_findings(&diagnostics.iter().map(Diagnostic::coded).collect::<Vec<_>>())
    }
}
