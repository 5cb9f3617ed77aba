use crate::text::Span;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Reference {
    /// The words to link: the number, with "FIDE" before it if it is the first of a list.
    pub words: Span,
    pub number: Span,
}

/// Finds `FIDE 3.8.2`, `FIDE Article 4`, and each number of a list such as `FIDE 9.2, 9.3 and C.5`.
pub fn references(text: &str) -> Vec<Reference> {
    let mut found = Vec::new();
    for (start, _) in text.match_indices("FIDE") {
        let after_name = &text[start + 4..];
        if text[..start].ends_with(char::is_alphanumeric) || !after_name.starts_with(char::is_whitespace) {
            continue;
        }
        let mut rest = after_name.trim_start();
        let word = ["Articles", "articles", "Article", "article", "Art."].into_iter().find(|w| rest.starts_with(w));
        rest = rest[word.map_or(0, str::len)..].trim_start();

        let mut words_start = Some(start);
        let mut whole_allowed = word.is_some();
        while let Some(length) = number_length(rest, whole_allowed) {
            let at = text.len() - rest.len();
            found.push(Reference { words: words_start.take().unwrap_or(at)..at + length, number: at..at + length });
            whole_allowed = word.is_some_and(|word| word.ends_with('s'));
            let Some(next) = after_separator(&rest[length..]) else { break };
            rest = next;
        }
    }
    found
}

fn number_length(text: &str, whole_allowed: bool) -> Option<usize> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let head = if text.starts_with(|c| matches!(c, 'A'..='E')) { 1 } else { digits(text) };
    let mut length = head;
    while let Some(part) = text[length..].strip_prefix('.').map(digits).filter(|&part| part > 0) {
        length += 1 + part;
    }
    let stands_alone = !text[length..].starts_with(char::is_alphanumeric);
    ((1..=2).contains(&head) && stands_alone && (length > head || whole_allowed)).then_some(length)
}

fn after_separator(text: &str) -> Option<&str> {
    let after_mark = text.strip_prefix([',', '–', '-', '/']);
    let rest = after_mark.unwrap_or(text).trim_start();
    let after_word = ["and", "or", "to", "&"].into_iter().find_map(|word| rest.strip_prefix(word));
    after_word.or(after_mark).map(str::trim_start)
}
