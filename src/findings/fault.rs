//! A finding as a reader makes it: at a range of bytes in the text that it was given.

use serde::Serialize;

use super::Code;
use crate::text::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// Made by [`Code::at`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
    pub remedies: Vec<Remedy>,
}

/// A [`Fix`](super::Fix) that is not yet placed.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remedy {
    pub span: Span,
    pub text: String,
    pub is_certain: bool,
}

impl Fault {
    pub fn hint(self, hint: impl Into<String>) -> Self {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub fn maybe_hint(self, hint: Option<String>) -> Self {
        Fault { hint: hint.or(self.hint), ..self }
    }

    pub fn warning(self) -> Self {
        Fault { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Adds a fix that `check --fix` applies: `text` in place of `span`.
    pub fn fix(mut self, span: Span, text: impl Into<String>) -> Self {
        self.remedies.push(Remedy { span, text: text.into(), is_certain: true });
        self
    }

    /// Adds a fix that only the author can choose.
    pub fn offer(mut self, span: Span, text: impl Into<String>) -> Self {
        self.remedies.push(Remedy { span, text: text.into(), is_certain: false });
        self
    }

    /// For a misspelling of one of Tabiya's own words, which leaves no doubt.
    pub fn slip_for(self, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        let span = self.span.clone();
        self.hint(format!("did you mean `{meant}`?")).fix(span, meant)
    }

    /// For a misspelling of a name that the author made up, and may have yet to define.
    pub fn perhaps(self, meant: Option<&str>) -> Self {
        let Some(meant) = meant else { return self };
        let span = self.span.clone();
        self.hint(format!("did you mean `{meant}`?")).offer(span, meant)
    }

    /// Carries the fault and its fixes from one text into another that holds it.
    pub fn mapped(mut self, map: impl Fn(Span) -> Span) -> Self {
        for span in self.remedies.iter_mut().map(|remedy| &mut remedy.span).chain([&mut self.span]) {
            *span = map(span.clone());
        }
        self
    }

    /// For a fault found in a slice that starts at `offset`.
    pub fn shifted(self, offset: usize) -> Self {
        self.mapped(|span| span.start + offset..span.end + offset)
    }
}
