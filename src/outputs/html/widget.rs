//! The widget's files as they are published. Those that a script loads get the theme's version in their names, so
//! that a browser never mixes two builds. Pages ask for the others with `?v=`.

use std::{borrow::Cow, collections::BTreeSet};

/// How the bundler begins the name of a file beside a script.
const NEIGHBOUR: &str = "\"./";

type File = (String, Cow<'static, [u8]>);

/// `files` are named from the widget's folder.
pub fn versioned(files: &[(&str, &Cow<'static, [u8]>)], version: &str) -> Vec<File> {
    let present: BTreeSet<&str> = files.iter().map(|&(name, _)| name).collect();
    let mut loaded = BTreeSet::new();
    let mut contents = Vec::new();
    for &(name, bytes) in files {
        let script = str::from_utf8(bytes).ok().filter(|_| name.ends_with(".js"));
        let parts = script.into_iter().flat_map(|script| script.split(NEIGHBOUR));
        let parts: Vec<Cow<str>> = parts
            .map(|part| match part.split_once('"').filter(|(other, _)| present.contains(other)) {
                Some((other, rest)) => {
                    loaded.insert(other);
                    format!("{}\"{rest}", with_version(other, version)).into()
                }
                None => part.into(),
            })
            .collect();
        contents.push(if parts.len() > 1 { parts.join(NEIGHBOUR).into_bytes().into() } else { bytes.clone() });
    }
    let published = |name: &str| if loaded.contains(name) { with_version(name, version) } else { name.to_owned() };
    files.iter().map(|(name, _)| published(name)).zip(contents).collect()
}

fn with_version(name: &str, version: &str) -> String {
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    format!("{stem}-{version}{extension}")
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_what_scripts_load_is_renamed() {
        let files = [
            ("main.js", r#"import"./a.js";import"./vendor/b.js""#),
            ("a.js", r#"f("./m.wasm")"#),
            ("m.wasm", r#""./a.js""#),
        ];
        let files = files.map(|(name, text)| (name, text.as_bytes().into()));
        let published = super::versioned(&files.each_ref().map(|(name, bytes)| (*name, bytes)), "7");
        let published: Vec<_> =
            published.iter().map(|(name, bytes)| (name.as_str(), str::from_utf8(bytes).unwrap())).collect();
        let expected = [
            ("main.js", r#"import"./a-7.js";import"./vendor/b.js""#),
            ("a-7.js", r#"f("./m-7.wasm")"#),
            ("m-7.wasm", r#""./a.js""#),
        ];
        assert_eq!(published, expected);
    }
}
