use serde::Serialize;
use shakmaty::Role;

use super::picture;
use crate::{
    labs::queens::{EightQueens, distinct, solutions},
    lesson::blocks::{
        Checker, Content, Figure, Kind,
        values::{Opt, Whole},
    },
};

pub const KIND: Kind =
    Kind { name: "queens", alias: None, options: &[&[&SOLUTION]], has_body: false, is_live: true, check };

const SOLUTION: Opt<Whole> = Opt::new("solution", Whole(1, 92), "the solution shown at first");

pub struct Queens {
    pub puzzle: EightQueens,
    pub shown: usize,
}

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let puzzle = EightQueens::default();
    let shown = checker.options.get(&SOLUTION).unwrap_or(1) as usize;
    Figure::still(picture(Role::Queen, |words| puzzle.example(shown, words)), Content::Queens(Queens { puzzle, shown }))
}

impl Queens {
    /// For each size of board up to 8, its solutions and how many of them differ by more than a symmetry.
    pub fn counts() -> Vec<Count> {
        let count = |size| {
            let all = solutions(size);
            Count { size, solutions: all.len(), distinct: distinct(&all).len() }
        };
        (1..=8).map(count).collect()
    }
}

#[derive(Serialize)]
pub struct Count {
    size: u8,
    solutions: usize,
    distinct: usize,
}
