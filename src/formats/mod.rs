//! The files that chess programs exchange.

#[allow(dead_code)]
pub mod openings;
pub mod pgn;
mod puzzle;
pub mod puzzle_csv;

pub use puzzle::Puzzle;
