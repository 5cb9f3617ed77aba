//! Addresses within a site. They run from its top, and every link between them is relative.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'_').remove(b'.').remove(b'~');

pub fn encode(url: &str) -> String {
    utf8_percent_encode(url, ENCODED).to_string()
}

/// The way up from `url` to the top of the site: `../../`, or `./` at the top.
pub fn root_of(url: &str) -> String {
    relative(url, "")
}

/// The shortest link from the page at `from` to `to`, percent-encoded.
pub fn relative(from: &str, to: &str) -> String {
    let same = from.bytes().zip(to.bytes()).take_while(|(a, b)| a == b).count();
    let shared = from.as_bytes()[..same].iter().rposition(|&byte| byte == b'/').map_or(0, |slash| slash + 1);
    let mut link = String::with_capacity(to.len() + 12);
    link.extend(from[shared..].bytes().filter(|&byte| byte == b'/').map(|_| "../"));
    link.extend(utf8_percent_encode(&to[shared..], ENCODED));
    if link.is_empty() { "./".to_owned() } else { link }
}

/// Follows `path` from the folder that holds `base`. `None` if it climbs above the top.
pub fn join(base: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> = base.split('/').collect();
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
