//! Boards as pictures.

pub use crate::drawing::{Colours, PIECE_NAMES, Picture, PieceSet, SIZE, to_png};
