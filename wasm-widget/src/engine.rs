//! Long searches, for a worker. Moves are in coordinates, and an answer is missing only if the question is no chess.

use tabiya::chess::{engine, perft::Counter, san::uci};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::wire;

#[wasm_bindgen(getter_with_clone)]
pub struct Assessment {
    /// Missing when the game is over.
    #[wasm_bindgen(readonly)]
    pub best: Option<String>,
    /// For the side to move, in hundredths of a pawn.
    #[wasm_bindgen(readonly)]
    pub score: i32,
}

#[wasm_bindgen]
pub struct Tally {
    #[wasm_bindgen(readonly)]
    pub lines: u64,
    #[wasm_bindgen(readonly)]
    pub checkmates: u64,
}

/// The built-in engine's move.
#[wasm_bindgen]
pub fn choose(fen: &str, moves: &str, level: u32, seed: u32) -> Option<String> {
    engine::choose(&wire::history(fen, moves)?, level, seed.into()).map(uci)
}

#[wasm_bindgen]
pub fn assess(fen: &str, moves: &str, positions: u32) -> Option<Assessment> {
    let (best, score) = engine::assess(&wire::history(fen, moves)?, positions);
    Some(Assessment { best: best.map(uci), score })
}

#[wasm_bindgen]
pub fn perft(fen: &str, depth: u32) -> Option<Tally> {
    let table_bits = (depth * 3).min(20);
    let tally = Counter::new(table_bits).count(wire::position(fen, false)?.standard()?, depth);
    Some(Tally { lines: tally.nodes, checkmates: tally.checkmates })
}
