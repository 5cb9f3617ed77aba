//! Splits PGN into tokens. It knows spellings, not chess.

use shakmaty::Color;

use super::{Outcome, glyph};
use crate::{
    chess::san::is_dash,
    findings::{Code, Fault},
    text::{Span, span_in},
};

#[derive(Debug, Clone, PartialEq)]
pub enum Token<'a> {
    Tag(&'a str, String),
    Comment(&'a str),
    Open,
    Close,
    Glyph(u8),
    Null,
    /// Anything that should be a move.
    Word(&'a str, Option<Label>),
    Result(Outcome),
    Broken(Fault),
}

/// The number and dots before a move.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    /// `None` for dots alone.
    pub number: Option<u32>,
    /// One dot is White's, and more are Black's.
    pub side: Color,
    pub span: Span,
}

pub struct Lexer<'a> {
    source: &'a str,
    at: usize,
    /// Signs split off the last move, in reverse order.
    pending_glyphs: Vec<(u8, Span)>,
    /// For the next move.
    label: Option<Label>,
}

impl<'a> Iterator for Lexer<'a> {
    type Item = (Token<'a>, Span);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some((glyph, span)) = self.pending_glyphs.pop() {
                return Some((Token::Glyph(glyph), span));
            }
            // Files joined end to end have byte order marks in the middle, and old ones end in Ctrl-Z.
            let is_gap = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | ',');
            let rest = self.source[self.at..].trim_start_matches(is_gap);
            let start = self.source.len() - rest.len();
            let (token, length) = self.token(rest.chars().next()?, rest, start);
            self.at = start + length;
            match token {
                Some(Token::Word(word, _)) => {
                    return Some((Token::Word(word, self.label.take()), span_in(self.source, word)));
                }
                Some(token) => {
                    self.label.take_if(|_| !matches!(token, Token::Comment(_)));
                    return Some((token, start..self.at));
                }
                None => {}
            }
        }
    }
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Self {
        Lexer { source, at: 0, pending_glyphs: Vec::new(), label: None }
    }

    /// The token at the start of `rest`, if it means anything, and its length.
    fn token(&mut self, first: char, rest: &'a str, start: usize) -> (Option<Token<'a>>, usize) {
        let line = || rest.split('\n').next().unwrap_or_default();
        let broken =
            |message: &str, hint: &str| Some(Token::Broken(Code::BadPgn.at(start..start + 1, message).hint(hint)));
        match first {
            '(' => (Some(Token::Open), 1),
            ')' => (Some(Token::Close), 1),
            ';' => (Some(Token::Comment(&line()[1..])), line().len()),
            '%' if start == 0 || self.source[..start].ends_with('\n') => (None, line().len()),
            '{' => match rest.find('}') {
                Some(end) => (Some(Token::Comment(&rest[1..end])), end + 1),
                None => (broken("this comment is never closed", "end it with `}`"), rest.len()),
            },
            '[' => match tag(rest) {
                Some((token, length)) => (Some(token), length),
                None => (
                    broken("this is not a PGN tag", "a tag looks like `[White \"Morphy\"]`; comments go in `{ }`"),
                    line().len(),
                ),
            },
            '}' => (broken("this `}` closes no comment", "remove it, or open the comment with `{`"), 1),
            '$' => {
                let digits = rest[1..].bytes().take_while(u8::is_ascii_digit).count();
                let glyph = rest[1..=digits].parse().ok().map(Token::Glyph);
                (glyph.or_else(|| broken("this is not a glyph", "glyphs run from `$0` to `$255`")), 1 + digits)
            }
            _ => self.word(rest),
        }
    }

    fn word(&mut self, rest: &'a str) -> (Option<Token<'a>>, usize) {
        let after_digits = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let after_dots = after_digits.trim_start_matches(['.', '…']);
        if after_dots.len() < after_digits.len() && !rest.starts_with("0.5") {
            let length = rest.len() - after_dots.len();
            self.read_label(&rest[..length]);
            return (None, length);
        }
        if let Some((outcome, length)) = spaced_result(rest) {
            return (Some(Token::Result(outcome)), length);
        }
        let length = word_length(rest);
        let mut word = &rest[..length];
        if is_board_field(word) {
            let fen = bare_fen(rest);
            return (Some(Token::Tag("FEN", fen.to_owned())), fen.len());
        }
        if !word.starts_with(char::is_alphabetic)
            && let Some(outcome) = Outcome::parse(word)
        {
            return (Some(Token::Result(outcome)), length);
        }
        while let Some((shorter, glyph)) = glyph::strip_sign(word) {
            self.pending_glyphs.push((glyph, span_in(self.source, &word[shorter.len()..])));
            word = shorter;
        }
        let token = match word {
            "" => None,
            "N" => Some(Token::Glyph(glyph::NOVELTY)),
            "Z0" | "z0" | "0000" => Some(Token::Null),
            "--" | "–" | "—" => Some(Token::Null),
            _ if word.trim_start_matches(is_dash).is_empty() => Some(Token::Word(word, None)),
            _ if word.len() < 4 && word.bytes().all(|b| b.is_ascii_digit()) && !word.starts_with('0') => None,
            _ => match word.trim_end_matches(['+', '#']).trim_end_matches('.') {
                "e.p" | "ep" => None,
                _ => Some(Token::Word(word, None)),
            },
        };
        (token, length)
    }

    fn read_label(&mut self, text: &str) {
        let digits = text.trim_end_matches(['.', '…']);
        let side = Color::from_white(!digits.is_empty() && &text[digits.len()..] == ".");
        let label = Label { number: digits.parse().ok(), side, span: span_in(self.source, text) };
        self.label = Some(match self.label.take() {
            // `12. ... Nf6`
            Some(begun) if digits.is_empty() => Label { side, span: begun.span.start..label.span.end, ..begun },
            _ => label,
        });
    }
}

fn word_length(text: &str) -> usize {
    let plain = |text: &str| text.find(|c: char| c.is_whitespace() || "(){}[;$,".contains(c)).unwrap_or(text.len());
    let length = plain(text);
    // The brackets of `e8(Q)` open no variation.
    match text.as_bytes()[length..] {
        [b'(', b'A'..=b'Z', b')', ..] if text[..length].ends_with(['1', '8']) => {
            length + 3 + plain(&text[length + 3..])
        }
        _ => length,
    }
}

/// `1 - 0`, and its length.
fn spaced_result(text: &str) -> Option<(Outcome, usize)> {
    let is_score = |c| matches!(c, '0' | '1' | '2' | '/' | '½');
    let after_white = text.strip_prefix(['0', '1', '½'])?.trim_start_matches(is_score);
    let black = after_white.strip_prefix(' ')?.strip_prefix(is_dash)?.strip_prefix(' ')?;
    let length = text.len() - black.trim_start_matches(is_score).len();
    Some((Outcome::parse(&text[..length])?, length))
}

/// Shaped like the first field of a FEN.
pub fn is_board_field(word: &str) -> bool {
    word.len() >= 15 && word.matches('/').count() == 7 && word.bytes().all(|b| b == b'/' || b.is_ascii_alphanumeric())
}

/// The FEN that starts `text` with no tag around it: up to six fields, ending at the first move number or comment.
fn bare_fen(text: &str) -> &str {
    const MAX_LENGTH: usize = 200;
    let line =
        text[..text.floor_char_boundary(MAX_LENGTH)].split(['\n', '{', '(', '[', ';']).next().unwrap_or_default();
    let fields = line.split_whitespace().take(6).enumerate();
    let last = fields.take_while(|&(index, field)| index == 0 || !field.contains(['.', '…', '*'])).last();
    &line[..last.map_or(line.len(), |(_, field)| span_in(line, field).end)]
}

fn tag(text: &str) -> Option<(Token<'_>, usize)> {
    let is_quote = |c| matches!(c, '"' | '“' | '”' | '„');
    let is_blank = |c| matches!(c, ' ' | '\t' | '\u{a0}');
    let named = text[1..].trim_start_matches(is_blank);
    let after_name = named.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '_' | '-'));
    let name = &named[..named.len() - after_name.len()];
    let quoted = after_name.trim_start_matches(is_blank).strip_prefix(is_quote).filter(|_| !name.is_empty())?;

    // People leave inner quotes unescaped, so the value ends at the quote that `]` follows.
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next().filter(|&c| c != '\n') {
        let rest = chars.as_str();
        if is_quote(c)
            && let Some(after) = rest.trim_start_matches(is_blank).strip_prefix(']')
        {
            return Some((Token::Tag(name, value), text.len() - after.len()));
        }
        let escapes = c == '\\' && rest.starts_with(['"', '\\']) && !rest.starts_with("\"]\n");
        value.push(if escapes { chars.next()? } else { c });
    }
    None
}
