//! The latest build, shared between the thread that compiles and those that answer browsers.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::{draft::Draft, files::Files};
use crate::{findings::Finding, outputs::output::Output};

#[derive(Default)]
pub struct Build {
    pub number: u64,
    /// Those of the last build that had no errors.
    pub(super) files: Files,
    /// The rest of that build's files.
    pub(super) draft: Option<Arc<Draft>>,
    pub findings: Vec<Finding>,
}

pub struct Latest {
    build: watch::Sender<Arc<Build>>,
}

impl Default for Latest {
    fn default() -> Self {
        // Numbering from the clock lets a page left open by an earlier run see that it is out of date.
        let number = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        Latest { build: watch::Sender::new(Arc::new(Build { number, ..Build::default() })) }
    }
}

impl Latest {
    pub fn get(&self) -> Arc<Build> {
        self.build.borrow().clone()
    }

    /// Returns whether anything may differ from the build before.
    pub fn publish(&self, site: Option<(Output, Option<Draft>)>, findings: Vec<Finding>) -> bool {
        let last = self.get();
        let number = last.number + 1;
        let is_redrafted = matches!(site, Some((_, Some(_))));
        let (files, draft) = match site {
            Some((output, draft)) => (last.files.updated(output, number), draft.map(Arc::new)),
            None => (last.files.clone(), last.draft.clone()),
        };
        let differs = is_redrafted || findings != last.findings || files.changed_after(last.number).next().is_some();
        if differs {
            self.build.send_replace(Arc::new(Build { number, files, draft, findings }));
        }
        differs
    }

    /// Yields the present build, and then each new one.
    pub(super) fn subscribe(&self) -> watch::Receiver<Arc<Build>> {
        let mut builds = self.build.subscribe();
        builds.mark_changed();
        builds
    }
}

impl Build {
    /// What a browser that shows build number `known` needs to hear.
    pub(super) fn news(&self, known: u64) -> Value {
        json!({
            "build": self.number,
            "changed": self.files.changed_after(known).collect::<Vec<_>>(),
            "diagnostics": for_browser(&self.findings),
        })
    }
}

/// As in `check --format json`, with the quoted line in three parts: before, at and after the fault.
pub(super) fn for_browser(findings: &[Finding]) -> Vec<Value> {
    let with_quote = |finding: &Finding| {
        let mut value = json!(finding);
        let parts = finding.quote.as_deref().map(|(text, at)| [&text[..at.start], &text[at.clone()], &text[at.end..]]);
        value["quote"] = json!(parts);
        value
    };
    findings.iter().map(with_quote).collect()
}
