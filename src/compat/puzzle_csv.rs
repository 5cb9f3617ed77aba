//! Lichess puzzle CSV, with each row as a [`Game`].

use super::{
    diagnostic::{Fault, with_faults},
    pgn::Game,
};
pub use crate::formats::puzzle_csv::{Filter, is_table, themes_in};
use crate::{
    chess::notation::Notation,
    formats::{pgn::ReadOptions, puzzle_csv},
};

pub mod themes {
    pub use crate::formats::puzzle_csv::themes::{find, readable};
}

/// The first `limit` puzzles that pass `filter`, including those with faults.
#[deprecated = "use `Project`"]
pub fn read(text: &str, notation: Notation, filter: &Filter, limit: usize, faults: &mut Vec<Fault>) -> Vec<Game> {
    let options = ReadOptions { notation: notation.into(), ..ReadOptions::default() };
    let puzzles = with_faults(faults, |faults| puzzle_csv::read(text, &options, filter, limit, faults));
    puzzles.into_iter().map(|puzzle| Game::of(&puzzle.into_pgn())).collect()
}
