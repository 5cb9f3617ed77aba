//! The files that chess programs exchange.

pub mod goal;
pub mod lock;
#[allow(dead_code)]
pub mod openings;
pub mod pgn;
mod puzzle;
pub mod puzzle_csv;

pub use puzzle::{Keywords, Puzzle};
