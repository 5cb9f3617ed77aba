//! Reading a site's folder.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

pub use crate::inputs::files::{
    CONFIG_FILE, Loaded, MAX_DATA_MB, MAX_PAGE_MB, SiteFile, data_name, is_ignored, is_markdown,
};
use crate::{
    compat::diagnostic::{Diagnostic, Fault, Span, with_findings},
    inputs::files::{self, Files, PageFiles},
};

#[derive(Default)]
#[deprecated = "use `Project`"]
pub struct SiteFolder(pub(in crate::compat) Files);

impl SiteFolder {
    pub fn open(root: &Path) -> Result<Self, Diagnostic> {
        Files::open(root).map(SiteFolder).map_err(|finding| Diagnostic::of(*finding))
    }

    pub fn root(&self) -> &Path {
        self.0.root().unwrap_or(Path::new(""))
    }

    pub fn also_read(&self) -> BTreeSet<PathBuf> {
        self.0.also_read()
    }

    pub fn load(&self, diagnostics: &mut Vec<Diagnostic>) -> Loaded {
        with_findings(diagnostics, |findings| self.0.load(true, findings))
    }

    /// The name and bytes of the file that `page` calls `path`; faults point at `span`.
    pub fn read_data(&self, page: &str, path: &str, span: Span) -> Result<(String, Vec<u8>), Fault> {
        let read = PageFiles::new(page).name(path).and_then(|name| self.0.read_data(&name).map(|bytes| (name, bytes)));
        read.map_err(|fault| Fault { span, ..Fault::of(fault) })
    }
}

/// Refuses by size before reading anything. `kind` names the limit in the message.
#[deprecated = "use `Project`"]
pub fn read_limited(path: &Path, limit_mb: u64, kind: &str) -> Result<Vec<u8>, String> {
    files::read_limited(path, limit_mb, kind).map_err(|fault| fault.message)
}
