//! Findings without their codes, ends and fixes.

use encoding_rs::Encoding;
use serde::Serialize;

pub use crate::findings::{Severity, around, brief, did_you_mean, list_of, nearest};
use crate::{
    findings::{self, Code, Finding},
    text::{Excerpt, Source},
};

/// A range of bytes.
pub type Span = std::ops::Range<usize>;

#[derive(Debug, Clone, PartialEq, Eq)]
#[deprecated = "use `Finding`"]
pub struct Fault {
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
}

impl Fault {
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Fault { severity: Severity::Error, span, message: message.into(), hint: None }
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Fault { severity: Severity::Warning, ..Fault::error(span, message) }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Fault { hint: hint.or(self.hint), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// For a fault found in a slice that starts at `offset`.
    pub fn shifted(self, offset: usize) -> Self {
        Fault { span: self.span.start + offset..self.span.end + offset, ..self }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[deprecated = "use `Finding`"]
pub struct Diagnostic {
    pub severity: Severity,
    /// Relative to the site, with `/` between folders.
    pub file: String,
    pub line: usize,
    /// Counted in characters, from 1.
    pub column: usize,
    pub message: String,
    pub hint: Option<String>,
    /// The source line, cut short if it is very long, and the part of it at fault.
    #[serde(skip)]
    pub quote: Option<Box<(String, Span)>>,
}

impl Diagnostic {
    /// An error about a file as a whole.
    pub fn in_file(file: impl Into<String>, message: impl Into<String>) -> Self {
        let (file, message) = (file.into(), message.into());
        Diagnostic { severity: Severity::Error, file, line: 1, column: 1, message, hint: None, quote: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Diagnostic { hint: Some(hint.into()), ..self }
    }

    pub fn as_warning(self) -> Self {
        Diagnostic { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl Fault {
    pub(super) fn of(findings::Fault { severity, span, message, hint, .. }: findings::Fault) -> Self {
        Fault { severity, span, message, hint }
    }

    fn coded(self) -> findings::Fault {
        findings::Fault { severity: self.severity, hint: self.hint, ..Code::Other.at(self.span, self.message) }
    }
}

impl Diagnostic {
    pub(super) fn of(Finding { severity, file, line, column, message, hint, quote, .. }: Finding) -> Self {
        Diagnostic { severity, file, line, column, message, hint, quote }
    }

    pub(super) fn coded(&self) -> Finding {
        let Diagnostic { severity, file, line, column, message, hint, quote } = self.clone();
        Finding { severity, hint, quote, ..Finding::in_file(Code::Other, file, message).at(line, column) }
    }
}

/// Runs `work`, and adds what it finds to `faults`.
pub(super) fn with_faults<T>(faults: &mut Vec<Fault>, work: impl FnOnce(&mut Vec<findings::Fault>) -> T) -> T {
    let mut found = Vec::new();
    let result = work(&mut found);
    faults.extend(found.into_iter().map(Fault::of));
    result
}

pub(super) fn with_findings<T>(diagnostics: &mut Vec<Diagnostic>, work: impl FnOnce(&mut Vec<Finding>) -> T) -> T {
    let mut found = Vec::new();
    let result = work(&mut found);
    diagnostics.extend(found.into_iter().map(Diagnostic::of));
    result
}

impl Source {
    /// A byte order mark overrides `encoding`. `fix` is the hint for bytes that do not fit.
    #[deprecated = "use `Project`"]
    pub fn decode(name: &str, bytes: &[u8], encoding: &'static Encoding, fix: &str) -> Result<Self, Diagnostic> {
        Source::from_bytes(name, bytes, encoding, "").map_err(|finding| Diagnostic::of(finding.hint(fix)))
    }

    #[deprecated = "use `Finding`"]
    pub fn diagnose(&self, fault: Fault) -> Diagnostic {
        Diagnostic::of(self.place(fault.coded()))
    }

    /// In source order.
    #[deprecated = "use `Finding`"]
    pub fn diagnose_all(&self, faults: Vec<Fault>) -> Vec<Diagnostic> {
        self.place_all(faults.into_iter().map(Fault::coded).collect()).into_iter().map(Diagnostic::of).collect()
    }
}

impl Excerpt {
    #[deprecated = "use `source_span`"]
    pub fn locate(&self, fault: Fault) -> Fault {
        Fault { span: self.source_span(fault.span.clone()), ..fault }
    }
}
