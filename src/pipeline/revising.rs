//! Checks a site again after a save, keeping the pages that the save cannot have touched.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use super::{Checked, Project};
use crate::{
    findings::Code,
    inputs::files::{SiteFile, composed, path_in},
};

impl Checked {
    /// The site once the files at `changed` have changed. With none, the pages that wait for analysis are checked again.
    ///
    /// `None` if the whole site must be: a file came or went, a page moved in the outline, or settings changed.
    pub fn revised(&self, project: &Project, changed: &BTreeSet<PathBuf>) -> Option<Checked> {
        let (setting, course) = (&self.base.setting, &self.course);
        let root = setting.files.root()?;
        let (mut outline, mut loading) = (course.outline.clone(), self.loading.clone());
        let waits = |index: &usize| course.found[*index].iter().any(|finding| finding.code == Code::NotAnalysed);
        let mut stale: BTreeSet<usize> =
            (0..course.lessons.len()).filter(|_| changed.is_empty()).filter(waits).collect();

        for path in changed {
            let parts = path.strip_prefix(root).ok()?.iter().map(|part| part.to_str());
            let name = composed(&parts.collect::<Option<Vec<_>>>()?.join("/"));
            if path.ancestors().any(|above| self.base.also_read.contains(above)) {
                return None;
            }
            let Ok(found) = path.symlink_metadata() else {
                // An editor's temporary file has come and gone.
                (name.starts_with("content/") && !self.knew(&name, path)).then_some(())?;
                continue;
            };
            found.is_file().then_some(())?;
            let page = outline.page_from(&name);
            let is_it = |own: &String| *own == name || (page.is_none() && leads_to(&path_in(root, own), path));
            let readers = course.lessons.iter().enumerate().filter(|(_, lesson)| lesson.data_files.iter().any(is_it));
            let readers: Vec<usize> = readers.map(|(index, _)| index).collect();
            match (page, name.strip_prefix("content/")) {
                (Some(index), _) => {
                    let source = SiteFile { name: name.clone(), path: path.clone() }.read_text().ok()?;
                    self.base.names.contains(&name).then_some(())?;
                    loading.retain(|finding| finding.file != name);
                    loading.extend(outline.rewrite(index, source, &setting.theme.layouts())?);
                }
                (None, Some(inner)) => outline.has_file(inner).then_some(())?,
                (None, None) => (!readers.is_empty() && !name.starts_with("templates/")).then_some(())?,
            }
            stale.extend(page.into_iter().chain(readers));
        }

        let revised = Some(stale.iter().map(|&index| outline.pages[index].source.name.clone()).collect());
        let kept =
            |index| (!stale.contains(&index)).then(|| (course.lessons[index].clone(), course.found[index].clone()));
        let mut checked = Checked::of(project, self.base.clone(), outline, loading, kept);
        checked.revised = revised;
        Some(checked)
    }

    /// Whether there was such a file, or any in such a folder.
    fn knew(&self, name: &str, path: &Path) -> bool {
        let is_it = |own: &String| Path::new(own).starts_with(name);
        self.base.names.iter().chain(self.loading.iter().map(|finding| &finding.file)).any(is_it)
            || self.base.setting.files.also_read().contains(path)
            || name == crate::inputs::files::CONFIG_FILE
    }
}

fn leads_to(link: &Path, target: &Path) -> bool {
    link.canonicalize().is_ok_and(|real| real == target)
}
