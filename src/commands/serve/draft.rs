//! A checked site whose pages are made as browsers ask for them.

use std::sync::Arc;

use crate::{
    findings::Finding,
    outputs::{Extras, offline, output::Output, plan::Plan},
    pipeline::{Checked, Report},
};

self_cell::self_cell!(
    pub struct Draft {
        owner: Arc<Checked>,
        #[not_covariant]
        dependent: Plan,
    }
);

impl Draft {
    /// With the files that are made in advance; neither if the report has errors.
    pub fn of(checked: Arc<Checked>, extras: Extras) -> (Option<(Output, Draft)>, Report) {
        let (mut files, mut report) = (Output::default(), Report::default());
        let draft = Draft::try_new(checked, |checked| {
            let plan;
            (plan, report) = checked.read(|edition, findings| {
                edition.config.policy.apply(findings);
                let is_sound = !findings.iter().any(Finding::is_error);
                let mut plan = Plan::new(edition, is_sound.then_some(extras), findings);
                plan.rehearse(|source| checked.is_new(source), findings);
                files = plan.take_files();
                // The rehearsal only held its address.
                files.files.retain(|path, _| !(edition.config.installable && path == offline::WORKER));
                plan
            });
            plan.ok_or(())
        });
        (draft.ok().map(|draft| (files, draft)), report)
    }

    pub fn has_page(&self, path: &str) -> bool {
        self.with_dependent(|_, plan| plan.has_page(path))
    }

    pub fn make(&self, path: &str) -> Option<Result<Vec<u8>, String>> {
        self.with_dependent(|_, plan| Some(plan.make(path)?.map_err(|error| error.to_string())))
    }
}
