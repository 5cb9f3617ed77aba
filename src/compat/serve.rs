//! The preview's server.

use std::{io, net::TcpListener, path::Path, sync::Arc};

pub use crate::commands::serve::{DEFAULT_PORT, EDITOR_PATH, listen};

pub mod watch {
    pub use crate::commands::serve::watch::Watch;
}

pub mod latest {
    use std::sync::Arc;

    use crate::{commands::serve::latest, compat::diagnostic::Diagnostic, outputs::output::Output};

    #[derive(Default)]
    #[non_exhaustive]
    #[deprecated = "run `tabiya serve`"]
    pub struct Build {
        pub number: u64,
        pub diagnostics: Vec<Diagnostic>,
    }

    #[derive(Default)]
    #[deprecated = "run `tabiya serve`"]
    pub struct Latest(pub(super) Arc<latest::Latest>);

    impl Latest {
        pub fn get(&self) -> Arc<Build> {
            let build = self.0.get();
            Arc::new(Build {
                number: build.number,
                diagnostics: build.findings.iter().cloned().map(Diagnostic::of).collect(),
            })
        }

        /// Returns whether anything differs from the build before.
        pub fn publish(&self, output: Option<Output>, diagnostics: Vec<Diagnostic>) -> bool {
            self.0.publish(output.map(|output| (output, None)), diagnostics.iter().map(Diagnostic::coded).collect())
        }
    }
}

/// Answers requests in the background for as long as the program runs.
#[deprecated = "run `tabiya serve`"]
pub fn start(listener: TcpListener, root: Arc<Path>, latest: Arc<latest::Latest>) -> io::Result<()> {
    crate::commands::serve::start(listener, root, latest.0.clone())
}
