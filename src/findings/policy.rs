//! How much each kind of finding matters to one site.

use std::collections::BTreeMap;

use super::{Code, Finding, Severity};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Error,
    Warning,
    Off,
}

/// The `[checks]` of `site.toml`, and `--strict`.
#[derive(Debug, Clone, Default)]
pub struct Policy {
    pub levels: BTreeMap<Code, Level>,
    pub is_strict: bool,
}

impl Policy {
    pub fn apply(&self, findings: &mut Vec<Finding>) {
        findings.retain_mut(|finding| {
            match self.levels.get(&finding.code) {
                Some(Level::Off) => return false,
                _ if self.is_strict => finding.severity = Severity::Error,
                Some(Level::Error) => finding.severity = Severity::Error,
                Some(Level::Warning) => finding.severity = Severity::Warning,
                None => {}
            }
            true
        });
    }
}
