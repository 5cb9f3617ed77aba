//! A tag, as programs write it and as people type it.

fn is_blank(c: char) -> bool {
    matches!(c, ' ' | '\t' | '\u{a0}')
}

/// The name and value of the tag that `text` begins with, and its length.
pub fn read(text: &str) -> Option<(&str, String, usize)> {
    let named = text[1..].trim_start_matches(is_blank);
    let after_name = named.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-'));
    let name = Some(&named[..named.len() - after_name.len()]).filter(|name| !name.is_empty())?;
    let written = after_name.trim_start_matches(|c| is_blank(c) || matches!(c, ':' | '='));
    let (value, rest) = quoted(written, &['"', '“', '”', '„'])
        .or_else(|| quoted(written, &['\'', '‘', '’']))
        .or_else(|| bare(written).filter(|_| is_usual(name)))?;
    Some((name, value, text.len() - rest.len()))
}

/// People leave inner quotes unescaped, so the value ends at the quote that `]` or the end of the line follows.
fn quoted<'a>(text: &'a str, quotes: &[char]) -> Option<(String, &'a str)> {
    let (mut value, mut chars) = (String::new(), text.strip_prefix(quotes)?.chars());
    while let Some(c) = chars.next().filter(|&c| c != '\n') {
        let rest = chars.as_str();
        let after = rest.trim_start_matches(is_blank);
        if quotes.contains(&c) && after.starts_with([']', '\n']) {
            return Some((value, &after[1..]));
        }
        let escapes = c == '\\' && rest.starts_with(['"', '\\']) && !rest.starts_with("\"]\n");
        value.push(if escapes { chars.next()? } else { c });
    }
    None
}

fn bare(text: &str) -> Option<(String, &str)> {
    let end = text.find([']', '\n']).filter(|&end| text[end..].starts_with(']'))?;
    Some((text[..end].trim().trim_matches('"').to_owned(), &text[end + 1..]))
}

/// Without quotes, only its name tells a tag from a remark in the wrong brackets.
fn is_usual(name: &str) -> bool {
    "Event Site Date Round White Black Result FEN SetUp ECO Opening Annotator WhiteElo BlackElo TimeControl Variant"
        .split(' ')
        .any(|usual| usual.eq_ignore_ascii_case(name))
}
