//! Typographic quotes for plain text, to match what Markdown gives the prose.

/// Only quotes change, so `1...e5` and `O-O` stay as they are written.
pub(crate) fn curly_quotes(text: &str) -> String {
    let closes =
        |at: usize| !text[..at].ends_with(char::is_whitespace) && !text[at + 1..].starts_with(char::is_alphanumeric);
    let last_closing = text.rmatch_indices('\'').map(|(at, _)| at).find(|&at| closes(at));
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let opens = || {
            out.chars().next_back().is_none_or(|before| before.is_whitespace() || "([{–—“‘".contains(before))
                && text[at + 1..].starts_with(|next: char| !next.is_whitespace())
        };
        let shown = match c {
            '"' if opens() => '“',
            '"' => '”',
            // With nothing to close it, it is an apostrophe, as in '72.
            '\'' if opens() && last_closing > Some(at) => '‘',
            '\'' => '’',
            other => other,
        };
        out.push(shown);
    }
    out
}

#[cfg(test)]
mod tests {
    #[test]
    fn quotes_curl_and_nothing_else_changes() {
        for (typed, shown) in [
            (r#"White's "immortal" game"#, "White’s “immortal” game"),
            (r#""He said 'j'adoube'." ("Réti")"#, "“He said ‘j’adoube’.” (“Réti”)"),
            ("Fischer's match of '72", "Fischer’s match of ’72"),
            (r#""Wait—" the pawns' turn"#, "“Wait—” the pawns’ turn"),
            ("1...e5 -- O-O 1-0 '", "1...e5 -- O-O 1-0 ’"),
        ] {
            assert_eq!(super::curly_quotes(typed), shown);
        }
    }
}
