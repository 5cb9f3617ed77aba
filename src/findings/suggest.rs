//! Helps to word a finding: lists, quotations and the name that was probably meant.

use std::{
    collections::BTreeMap,
    ops::Bound::{Excluded, Included, Unbounded},
};

/// The known name that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let slips_allowed = if word.len() <= 5 { 1 } else { 2 };
    let plausible = known.into_iter().filter(|name| name.len().abs_diff(word.len()) <= slips_allowed);
    let scored = plausible.map(|name| (strsim::osa_distance(&word, &name.to_lowercase()), name));
    scored.filter(|&(slips, _)| slips <= slips_allowed).min().map(|(_, name)| name)
}

/// The names that sort around `word`: all of a short list, and a bounded part of a long one, so that a site with
/// many names and many slips does not compare each with each.
pub fn around<'a, T>(
    word: &str,
    names: &'a BTreeMap<String, T>,
) -> impl Iterator<Item = (&'a str, &'a T)> + use<'a, T> {
    const EACH_WAY: usize = 100;
    let before = names.range::<str, _>((Unbounded, Excluded(word))).rev().take(EACH_WAY);
    let after = names.range::<str, _>((Included(word), Unbounded)).take(EACH_WAY);
    before.chain(after).map(|(name, value)| (name.as_str(), value))
}

pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    nearest(word, known).map(|name| format!("did you mean `{name}`?"))
}

/// "`a`, `b` or `c`"
pub fn list_of<T: AsRef<str>>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    let quoted: Vec<String> = items.into_iter().map(|item| format!("`{}`", item.as_ref())).collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

/// User text for quoting in a message, cut to a readable length.
pub fn brief(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
