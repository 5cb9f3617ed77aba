//! Waits for a change to something that the last build read. Nothing else in the site's folder is watched.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::SeqCst},
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use notify::{ErrorKind, EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer_opt,
};

use crate::inputs::files::is_ignored;

/// One save is several events. It is taken to be over after this long without another.
const QUIET: Duration = Duration::from_millis(10);
/// An editor that is still writing, or has moved the old file away or emptied it, gets this long to finish.
const TIME_TO_FINISH: Duration = Duration::from_millis(100);

type Changes = BTreeMap<PathBuf, DebouncedEventKind>;

pub struct Watch {
    root: PathBuf,
    /// Files and whole folders, which need not exist.
    sources: BTreeSet<PathBuf>,
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    sender: Sender<Changes>,
    changes: Receiver<Changes>,
    /// Set at each change, before the change is sent.
    disturbed: Arc<AtomicBool>,
    /// Since the last build that ran to its end. The site's folder stands for anything at all.
    changed: BTreeSet<PathBuf>,
}

impl Watch {
    /// `root` is the site's real path.
    pub fn new(root: &Path) -> notify::Result<Self> {
        let (sender, changes) = channel();
        let (sources, disturbed, changed) = Default::default();
        let mut watch = Watch { root: root.to_owned(), sources, debouncer: None, sender, changes, disturbed, changed };
        watch.follow(BTreeSet::new())?;
        Ok(watch)
    }

    /// Watches `content/`, `templates/` and the other paths that a build `read`. Returns whether any of them was not
    /// watched before, and so may have changed unseen.
    pub fn follow(&mut self, mut read: BTreeSet<PathBuf>) -> notify::Result<bool> {
        read.extend(["content", "templates"].map(|name| self.root.join(name)));
        let is_inside_another = |path: &Path| {
            let mut seen_from = path.ancestors().take_while(|inner| !is_ignored(inner)).filter_map(Path::parent);
            seen_from.any(|folder| read.contains(folder))
        };
        let sources: BTreeSet<PathBuf> = read.iter().filter(|path| !is_inside_another(path)).cloned().collect();
        let has_grown = !sources.is_subset(&self.sources);
        // A restart loses the changes that are still settling, so it is made only where a build follows.
        if has_grown {
            self.sources = sources;
            self.restart()?;
        }
        Ok(has_grown)
    }

    /// Ends a [`Self::wait`] with no change of a source, and disturbs no build.
    pub(crate) fn waker(&self) -> impl Fn() + Send + use<> {
        let sender = self.sender.clone();
        move || drop(sender.send(Changes::new()))
    }

    /// Returns once a source has changed and the writing has settled.
    pub fn wait(&mut self) -> notify::Result<()> {
        let mut changes = self.changes.recv().unwrap_or_default();
        let started = Instant::now();
        while let Some(left) = TIME_TO_FINISH.checked_sub(started.elapsed())
            && let Ok(more) = self.changes.recv_timeout(if is_unfinished(&changes) { left } else { Duration::ZERO })
        {
            changes.extend(more);
        }
        self.changed.extend(changes.keys().cloned());
        let holds_a_source = |path: &PathBuf| self.sources.iter().any(|source| source.starts_with(path));
        if changes.keys().any(|path| !path.is_file() && holds_a_source(path)) { self.restart() } else { Ok(()) }
    }

    /// The result of the first run of `build` during which no source changed. A change sets the flag that `build` is
    /// given, so that it can give up early. It is also given the paths that have changed since its last result.
    pub(crate) fn until_undisturbed<T>(
        &mut self,
        mut build: impl FnMut(&Arc<AtomicBool>, &BTreeSet<PathBuf>) -> T,
    ) -> notify::Result<T> {
        loop {
            self.disturbed.store(false, SeqCst);
            let built = build(&self.disturbed, &self.changed);
            if !self.disturbed.load(SeqCst) {
                self.changed.clear();
                return Ok(built);
            }
            self.wait()?;
        }
    }

    /// A source is watched through the folders above it, up to the nearest that there is above the site, so that any
    /// of them may be replaced or not be there yet.
    fn restart(&mut self) -> notify::Result<()> {
        let mut debouncer = self.new_debouncer()?;
        let watcher = debouncer.watcher();
        let mut above_site = self.root.ancestors().skip(1);
        let top = above_site.find(|folder| watcher.watch(folder, RecursiveMode::NonRecursive).is_ok());
        let mut folders = BTreeMap::new();
        for source in &self.sources {
            let top = top.filter(|_| source.starts_with(&self.root)).unwrap_or(&self.root);
            for folder in source.ancestors().skip(1).take_while(|folder| folder.starts_with(top)) {
                folders.entry(folder).or_insert(RecursiveMode::NonRecursive);
            }
            folders.insert(source, RecursiveMode::Recursive);
        }
        for (folder, mode) in folders {
            if folder.symlink_metadata().is_ok_and(|found| found.is_dir())
                && let Err(error) = watcher.watch(folder, mode)
                // A folder that has just gone or cannot be read is for the build to report.
                && matches!(error.kind, ErrorKind::MaxFilesWatch)
            {
                return Err(error);
            }
        }
        self.debouncer = Some(debouncer);
        self.changed.insert(self.root.clone());
        Ok(())
    }

    fn new_debouncer(&self) -> notify::Result<Debouncer<RecommendedWatcher>> {
        // What a link leads to is a source in its own right.
        let events = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        let (root, sources) = (self.root.clone(), self.sources.clone());
        let (sender, disturbed) = (self.sender.clone(), self.disturbed.clone());
        let report = move |batch: DebounceEventResult| {
            let changes: Changes = match batch {
                Ok(DebouncedEventBatch::Events(events)) => {
                    let events = events.into_iter().filter(|event| matters(&event.path, &sources));
                    events.map(|event| (event.path, event.kind)).collect()
                }
                // Events were lost, so anything may have changed.
                _ => [(root.clone(), DebouncedEventKind::Any)].into(),
            };
            if !changes.is_empty() {
                disturbed.store(true, SeqCst);
                sender.send(changes).ok();
            }
        };
        new_debouncer_opt(Config::default().with_timeout(QUIET).with_notify_config(events), report)
    }
}

fn matters(path: &Path, sources: &BTreeSet<PathBuf>) -> bool {
    sources.iter().any(|source| match path.strip_prefix(source) {
        Ok(inner) => !inner.ancestors().any(is_ignored),
        Err(_) => source.starts_with(path),
    })
}

fn is_unfinished(changes: &Changes) -> bool {
    let is_missing = |path: &PathBuf| !path.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0);
    // A temporary file that was renamed over the real one is missing too, but then the save is complete.
    changes.keys().all(is_missing) || changes.values().any(|kind| *kind == DebouncedEventKind::AnyContinuous)
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use super::*;

    #[test]
    fn a_save_cancels_the_build_under_way_and_only_the_next_one_counts() {
        let site = tempfile::tempdir().unwrap();
        let root = site.path().canonicalize().unwrap();
        let page = root.join("content/index.md");
        fs::create_dir(root.join("content")).unwrap();
        fs::write(&page, "endless").unwrap();

        let build = |cancelled: &Arc<AtomicBool>, _: &BTreeSet<PathBuf>| {
            let text = fs::read_to_string(&page).unwrap();
            if text == "endless" {
                fs::write(&page, "quick").unwrap();
                let started = Instant::now();
                while !cancelled.load(SeqCst) {
                    assert!(started.elapsed().as_secs() < 60, "the build was never cancelled");
                    thread::sleep(QUIET);
                }
            }
            text
        };
        assert_eq!(Watch::new(&root).unwrap().until_undisturbed(build).unwrap(), "quick");
    }
}
