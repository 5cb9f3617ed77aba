//! Completion and hover.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use serde_json::{Value, json};
use shakmaty::{File, Piece, Rank, Square};

use super::documents::Cursor;
use crate::{
    chess::{Position, san::san},
    lesson::{
        blocks::{
            Kind,
            cursor::{Fenced, Spot, spot},
            values::Declared,
        },
        fide,
    },
};

/// What is at `at`, if that is inside a chess block.
fn spot_at(cursor: &Cursor, at: usize) -> Option<Spot> {
    let (text, mut blocks) = (&cursor.source.text, Vec::new());
    for (event, range) in Parser::new(text).into_offset_iter() {
        let Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info))) = event else { continue };
        let (Some(kind), Some((_, rest))) = (Kind::named(info.trim()), text[range.clone()].split_once('\n')) else {
            continue;
        };
        let (start, closed) = (range.end - rest.len(), rest.trim_end().trim_end_matches(['`', '~']));
        let body = if closed.len() < rest.trim_end().len() { closed } else { rest };
        blocks.push(Fenced(kind, body));
        if (start..=start + body.len()).contains(&at) {
            return Some(spot(&blocks, at - start, cursor.notation));
        }
    }
    None
}

fn is_in_word(c: char) -> bool {
    !c.is_whitespace() && !"`(){}.:,".contains(c)
}

fn described(option: &dyn Declared) -> String {
    format!("{}: {}", option.about(), option.wanted())
}

pub fn complete(cursor: &Cursor) -> Vec<Value> {
    let before = &cursor.source.text[..cursor.at];
    let (line, start) = (before.rsplit('\n').next().unwrap_or_default(), before.trim_end_matches(is_in_word).len());
    let items = |start: usize, choices: Vec<(String, String, String)>| {
        let range = cursor.range_from(start);
        let item = |(order, (label, text, detail))| json!({ "label": label, "detail": detail, "sortText": format!("{order:04}"), "textEdit": { "range": range, "newText": text } });
        choices.into_iter().enumerate().map(item).collect()
    };
    let plain = |word: &str, detail: &str| (word.to_owned(), word.to_owned(), detail.to_owned());

    let unnumbered = before.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, '.' | 'A'..='D'));
    if unnumbered.ends_with("FIDE ") || unnumbered.ends_with("FIDE Article ") {
        return items(
            unnumbered.len(),
            fide::all().iter().map(|article| plain(article.number, article.summary)).collect(),
        );
    }
    let Some(spot) = spot_at(cursor, start) else {
        let opens_fence =
            line.trim().trim_end_matches(is_in_word) == "```" && spot_at(cursor, cursor.at - line.len()).is_none();
        return items(
            start,
            Kind::all_names().filter(|_| opens_fence).map(|name| plain(name, "a Tabiya block")).collect(),
        );
    };
    let keys = spot
        .options
        .iter()
        .map(|&option| (option.name().to_owned(), format!("{}: ", option.name()), described(option)));
    let values = spot
        .option
        .into_iter()
        .flat_map(|option| option.words().into_iter().map(move |word| plain(word, option.about())));
    let moves = spot.position.iter().zip(spot.notation).flat_map(|(position, notation)| {
        position.legal_moves().into_iter().map(move |m| plain(&notation.translate(&san(position, m)), "a legal move"))
    });
    items(start, keys.chain(values).chain(moves).collect())
}

pub fn hover(cursor: &Cursor) -> Option<Value> {
    let text = &cursor.source.text;
    let line_start = cursor.source.line_starts()[cursor.source.line_of(cursor.at) - 1];
    let line = text[line_start..].lines().next()?;
    let cited =
        fide::references(line).into_iter().find(|reference| reference.words.contains(&(cursor.at - line_start)));
    let words = match cited {
        Some(reference) => fide::article(&line[reference.number])?.summary.to_owned(),
        None => {
            let end = text.len() - text[cursor.at..].trim_start_matches(is_in_word).len();
            match (text[end..].starts_with(':'), spot_at(cursor, end + usize::from(text[end..].starts_with(':')))?) {
                (true, spot) => described(spot.option?),
                (false, spot) => drawn(&spot.position?),
            }
        }
    };
    Some(json!({ "contents": { "kind": "markdown", "value": words } }))
}

/// In text, which every editor can show.
fn drawn(position: &Position) -> String {
    let figure = |Piece { color, role }| color.fold_wb("♙♘♗♖♕♔", "♟♞♝♜♛♚").chars().nth(role as usize - 1);
    let row = |rank: Rank| {
        let cells = File::ALL
            .map(|file| position.board().piece_at(Square::from_coords(file, rank)).and_then(figure).unwrap_or('·'));
        format!("{} {}\n", rank.char(), cells.map(String::from).join(" "))
    };
    let rows: String = Rank::ALL.into_iter().rev().map(row).collect();
    format!(
        "```text\n{rows}  a b c d e f g h\n```\n\n{} to move: `{}`",
        position.turn().fold_wb("White", "Black"),
        position.fen()
    )
}
