//! A position with no tag around it, and the EPD operations that may follow it, as the tokens of a game.

use super::{Outcome, lexer::Token};
use crate::{
    chess::fen::split_off_data,
    text::{Span, span_in},
};

type Tokens<'a> = Vec<(Token<'a>, Span)>;

const MAX_LENGTH: usize = 4096;
const MISTAKE: u8 = 2;

/// `text`, a slice of `source`, begins with a board. Returns the FEN, what follows from its operations, and their length.
pub fn record<'a>(source: &'a str, text: &'a str) -> (String, Tokens<'a>, usize) {
    let line = text[..text.floor_char_boundary(MAX_LENGTH)].lines().next().unwrap_or_default();
    let (fen, data) = split_off_data(line);
    if data.is_empty() {
        let fen = bare_fen(line);
        return (fen.to_owned(), Vec::new(), fen.len());
    }
    let operations = operations(data);
    let operands = |name: &str| operations.iter().find(|(code, _)| *code == name).map(|&(_, operands)| operands);
    let placed = |token, part: &str| (token, span_in(source, part));
    let moves = |name| operands(name).into_iter().flat_map(str::split_whitespace);

    let mut tokens: Tokens =
        operands("id").map(|id| placed(Token::Tag("Event", id.to_owned()), id)).into_iter().collect();
    let mut line_of_play: Vec<&str> = moves("pv").collect();
    let mut best = moves("bm").chain(moves("sm")).peekable();
    if let Some(first) = best.next_if(|first| line_of_play.first().is_none_or(|own| own == first)) {
        line_of_play.splice(..line_of_play.len().min(1), [first]);
    }
    let others: Vec<_> = best.map(|word| (word, false)).chain(moves("am").map(|word| (word, true))).collect();
    for (index, &word) in line_of_play.iter().enumerate() {
        tokens.push(placed(Token::Word(word, None), word));
        for &(other, is_bad) in others.iter().filter(|_| index == 0) {
            let inside = [Token::Word(other, None)].into_iter().chain(is_bad.then_some(Token::Glyph(MISTAKE)));
            tokens.extend(
                [Token::Open].into_iter().chain(inside).chain([Token::Close]).map(|token| placed(token, other)),
            );
        }
    }
    // With no move to find, a move to avoid is all that the record says, and is shown as the mistake that it is.
    if let Some(&(word, _)) = others.first().filter(|_| line_of_play.is_empty()) {
        tokens.extend([Token::Word(word, None), Token::Glyph(MISTAKE)].map(|token| placed(token, word)));
    }
    let is_comment = |(code, _): &&(&str, &str)| matches!(code.as_bytes(), [b'c', b'0'..=b'9']);
    tokens.extend(operations.iter().filter(is_comment).map(|&(_, words)| placed(Token::Comment(words), words)));
    tokens.push(placed(Token::Result(Outcome::Unknown), data));

    let counters = [operands("hmvc").unwrap_or("0"), operands("fmvn").unwrap_or("1")];
    let fen =
        if fen.split_whitespace().count() == 4 { format!("{fen} {}", counters.join(" ")) } else { fen.to_owned() };
    (fen, tokens, line.len())
}

/// Each code with its operands. A `;` between quotes ends nothing.
fn operations(data: &str) -> Vec<(&str, &str)> {
    let mut is_quoted = false;
    let ends_operation = |c| {
        is_quoted ^= c == '"';
        c == ';' && !is_quoted
    };
    let parts = data.split(ends_operation).filter_map(|operation| operation.trim().split_once(char::is_whitespace));
    parts.map(|(code, operands)| (code, operands.trim().trim_matches('"'))).collect()
}

/// Up to six fields, ending at the first move number or comment.
fn bare_fen(line: &str) -> &str {
    let line = line.split(['{', '(', '[', ';']).next().unwrap_or_default();
    let fields = line.split_whitespace().take(6).enumerate();
    let last = fields.take_while(|&(index, field)| index == 0 || !field.contains(['.', '…', '*'])).last();
    &line[..last.map_or(line.len(), |(_, field)| span_in(line, field).end)]
}
