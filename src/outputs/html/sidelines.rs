//! Puts the analysis's answers to other moves into a puzzle's tree, where the widget treats them as the author's.

use std::borrow::Cow;

use super::Style;
use crate::{
    chess::Position,
    formats::pgn::{Glyph, Ply},
    lesson::{
        blocks::puzzle::Puzzle,
        judging::{Judgement, Merit, Sideline},
    },
};

const MISTAKE: u8 = 2;

pub fn with_sidelines<'a>(puzzle: &'a Puzzle, style: &Style) -> Cow<'a, [Ply]> {
    let mut line = Cow::from(&puzzle.solution.line);
    if !puzzle.judgement.sidelines.is_empty() {
        graft(&puzzle.start, line.to_mut(), &puzzle.judgement, style);
    }
    line
}

fn graft(start: &Position, line: &mut [Ply], judgement: &Judgement, style: &Style) {
    let mut position = start.clone();
    for ply in line {
        ply.variations.make_mut().iter_mut().for_each(|variation| graft(&position, variation, judgement, style));
        for Sideline { merit, moves } in judgement.sidelines.get(&ply.id).into_iter().flatten() {
            // These moves are in no game, and must not share an identity with the author's.
            let unnamed = |ply| Ply { id: Default::default(), ..ply };
            let mut variation: Vec<Ply> = Ply::series(&position, moves).into_iter().map(unnamed).collect();
            let words = |key, san| style.strings.fill(key, &[("move", &style.notation.translate(san))]);
            let comment = match merit {
                Merit::AsGood => words("checked.as_good", &ply.san),
                Merit::Lesser => words("checked.lesser", &variation[0].san),
                Merit::Refuted => String::new(),
            };
            let notes = &mut variation[0].notes;
            (notes.after.text, notes.is_unlisted) = (comment, *merit != Merit::AsGood);
            if notes.is_unlisted {
                notes.glyphs.push(Glyph { number: MISTAKE, span: 0..0 });
            }
            ply.variations.push(variation);
        }
        position = ply.after(&position);
    }
}
