//! The files that chess programs exchange.

pub mod pgn;
mod puzzle;
pub mod puzzle_csv;

pub use puzzle::Puzzle;
