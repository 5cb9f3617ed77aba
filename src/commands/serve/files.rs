//! The files of the last good build, each with the number of the build that last changed it.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use crate::outputs::output::{Contents, Output};

#[derive(PartialEq)]
pub enum Body {
    Bytes(Cow<'static, [u8]>),
    OnDisk(DiskFile),
    /// Kept so that a page which shows the file learns that it went.
    Removed,
}

#[derive(PartialEq)]
pub struct DiskFile {
    path: PathBuf,
    length: u64,
    modified: SystemTime,
}

pub struct Entry {
    pub body: Body,
    pub changed_in: u64,
}

#[derive(Default, Clone)]
pub struct Files(BTreeMap<String, Arc<Entry>>);

impl DiskFile {
    fn at(path: PathBuf) -> io::Result<Self> {
        let metadata = path.metadata()?;
        Ok(DiskFile { path, length: metadata.len(), modified: metadata.modified()? })
    }

    /// The file may have become a link since the build checked it, so where it leads is checked again.
    pub fn real_path(&self, root: &Path) -> io::Result<PathBuf> {
        let real = self.path.canonicalize()?;
        match real.starts_with(root) || real.starts_with(root.join("content").canonicalize()?) {
            true => Ok(real),
            false => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

impl Files {
    /// These files, as build number `build` leaves them.
    pub fn updated(&self, output: Output, build: u64) -> Files {
        let mut bodies: BTreeMap<String, Body> = self.0.keys().map(|path| (path.clone(), Body::Removed)).collect();
        bodies.extend(output.files.into_iter().map(|(path, contents)| match contents {
            Contents::Bytes(bytes) => (path, Body::Bytes(bytes)),
            Contents::CopyOf(source) => (path, DiskFile::at(source).map_or(Body::Removed, Body::OnDisk)),
        }));
        let entry = |(path, body): (String, Body)| {
            let unchanged = self.0.get(&path).filter(|old| old.body == body).cloned();
            (path, unchanged.unwrap_or_else(|| Arc::new(Entry { body, changed_in: build })))
        };
        Files(bodies.into_iter().map(entry).collect())
    }

    pub fn get(&self, path: &str) -> Option<&Entry> {
        self.0.get(path).map(|entry| &**entry).filter(|entry| entry.body != Body::Removed)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn changed_after(&self, build: u64) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(_, entry)| entry.changed_in > build).map(|(path, _)| path.as_str())
    }
}
