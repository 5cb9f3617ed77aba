//! The number labs: their mathematics, their sentences and their drawings, for the build and the browser alike.

pub mod chart;
pub mod heap;
pub mod queens;
pub mod rice;
pub mod rice_board;
pub mod shannon;
pub mod tour;
mod words;

pub use words::Words;

use crate::drawing::marks::Mark;

/// What a lab puts on its board, and says about it.
pub struct Scene {
    pub pieces: shakmaty::Bitboard,
    pub marks: Vec<Mark>,
    pub status: String,
}
