//! Obsidian's `%%private notes%%`, which no reader may see.

use std::borrow::Cow;

use pulldown_cmark::{Event, Parser, Tag};

use super::{expressions::Values, parse::OPTIONS};
use crate::findings::{Code, Fault};

/// Masks each note as an expression is masked, and gives it no value.
pub fn mask<'a>(text: &'a str, body_start: usize, faults: &mut Vec<Fault>) -> (Cow<'a, str>, Values) {
    let body = &text[body_start..];
    if !body.contains("%%") {
        return (text.into(), Vec::new());
    }
    let events = Parser::new_ext(body, OPTIONS).into_offset_iter();
    let is_code = |event: &Event| matches!(event, Event::Code(_) | Event::Start(Tag::CodeBlock(_)));
    let code: Vec<_> = events.filter(|(event, _)| is_code(event)).map(|(_, range)| range).collect();
    let is_in_code =
        |at: usize| code.get(code.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at));
    let marks = body.match_indices("%%").map(|(at, _)| at).filter(|&at| !is_in_code(at) && !body[..at].ends_with('\\'));
    let marks: Vec<usize> = marks.map(|at| body_start + at).collect();

    let (mut masked, mut values) = (text.to_owned(), Vec::new());
    for pair in marks.chunks(2) {
        let Some(closing) = pair.get(1) else {
            let fault =
                Code::ForeignMarkup.at(pair[0]..pair[0] + 2, "this `%%` is never closed, so what follows is published");
            faults.push(fault.hint("end a private note with `%%`, or write `\\%%` for the signs themselves"));
            break;
        };
        let span = pair[0]..closing + 2;
        masked.replace_range(span.clone(), &"x".repeat(span.len()));
        values.push((span, String::new()));
    }
    (masked.into(), values)
}
