//! Adds files to a folder: all of them or none, and never over another.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{Failure, Outcome};

/// The names in `folder`; none if it is yet to be made.
pub fn names_in(folder: &Path) -> Result<Vec<String>, Failure> {
    match fs::read_dir(folder) {
        Ok(entries) => Ok(entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(_) if folder.is_file() => Err(Failure::Usage(format!("`{}` is a file, not a folder", folder.display()))),
        Err(error) => Err(Failure::Usage(format!("cannot use the folder `{}`: {error}", folder.display()))),
    }
}

pub fn create_all<'a>(folder: &Path, files: impl IntoIterator<Item = (&'a Path, &'a [u8])>) -> Outcome {
    let mut made = Vec::new();
    for (name, bytes) in files {
        let path = folder.join(name);
        if let Err(error) = create(&path, bytes, &mut made) {
            for path in made.iter().rev() {
                fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
            }
            return Err(Failure::Fault(format!("cannot create `{}`: {error}; nothing was written", path.display())));
        }
    }
    Ok(())
}

fn create(path: &Path, bytes: &[u8], made: &mut Vec<PathBuf>) -> io::Result<()> {
    let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
    let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
    for folder in missing.into_iter().rev() {
        // `a/..` exists once `a` does.
        if !folder.exists() {
            fs::create_dir(folder)?;
            made.push(folder.to_owned());
        }
    }
    let mut file = File::create_new(path)?;
    made.push(path.to_owned());
    file.write_all(bytes)
}

/// A path as it is typed in a shell.
pub fn typed(path: &Path) -> String {
    let text = path.display().to_string();
    if text.contains(|c: char| c.is_whitespace() || "&();'".contains(c)) { format!("\"{text}\"") } else { text }
}
