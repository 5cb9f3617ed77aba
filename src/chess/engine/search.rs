//! Iterative alpha-beta search.

use shakmaty::{Chess, EnPassantMode, Move, MoveList, Position, zobrist::Zobrist64};

use super::{
    Strength,
    evaluation::{evaluate, piece_value},
};
use crate::chess::{ending::History, position::played};

pub(super) const MATE: i32 = 100_000;
pub(super) const INFINITY: i32 = 2 * MATE;
const REMEMBERED_MOVES: usize = 1 << 15;

pub struct Search<'a> {
    root: &'a Chess,
    strength: &'a Strength,
    seed: u64,
    /// The game so far and the line being searched. Returning to any of it scores as a draw.
    path: Vec<u64>,
    /// The best move last found in a position, by hash. It only orders moves, so a collision does no harm.
    favourites: Vec<Option<Move>>,
    /// How often a quiet move, by its two squares, has refuted something.
    cutoffs: Vec<i32>,
    positions: u64,
    finished_depth: u32,
}

pub(super) fn hash(chess: &Chess) -> u64 {
    chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0
}

pub(super) fn squares_index(m: Move) -> usize {
    m.from().map_or(0, |from| from as usize * 64) + m.to() as usize
}

impl<'a> Search<'a> {
    pub fn new(history: &'a History, strength: &'a Strength, seed: u64) -> Self {
        Search {
            root: &history.current,
            strength,
            seed,
            path: history.earlier.iter().chain([&history.current]).map(hash).collect(),
            favourites: vec![None; REMEMBERED_MOVES],
            cutoffs: vec![0; 64 * 64],
            positions: 0,
            finished_depth: 0,
        }
    }

    pub fn best_move(&mut self) -> Option<(Move, i32)> {
        let mut best = None;
        for depth in 1..=self.strength.plies {
            let mut leader: Option<(Move, i32)> = None;
            for m in self.ordered(self.root.legal_moves(), best.map(|(m, _)| m)) {
                let (floor, noise) = (leader.map_or(-INFINITY, |(_, score)| score), self.noise(m));
                let score = noise - self.negamax(&played(self.root, m), depth - 1, 1, -INFINITY, noise - floor);
                if self.is_spent() {
                    return best;
                }
                if score > floor {
                    leader = Some((m, score));
                }
            }
            (best, self.finished_depth) = (leader, depth);
            if best.is_none_or(|(_, score)| score.abs() > MATE / 2) {
                break;
            }
        }
        best
    }

    /// The first depth is always finished, so that there is a move to play.
    fn is_spent(&self) -> bool {
        self.finished_depth > 0 && self.positions > self.strength.positions
    }

    fn noise(&self, m: Move) -> i32 {
        const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
        let mixed = (self.seed.wrapping_mul(SPREAD) ^ hash(&played(self.root, m))).wrapping_mul(SPREAD) >> 40;
        mixed as i32 % (2 * self.strength.noise + 1) - self.strength.noise
    }

    fn negamax(&mut self, chess: &Chess, depth: u32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        self.positions += 1;
        let key = hash(chess);
        let mut reversible = self.path.iter().rev().take(chess.halfmoves() as usize);
        if self.is_spent() || chess.is_insufficient_material() || reversible.any(|&earlier| earlier == key) {
            return 0;
        }
        let moves = chess.legal_moves();
        if moves.is_empty() {
            return if chess.is_check() { ply - MATE } else { 0 };
        }
        if depth == 0 {
            return if self.strength.follows_captures {
                self.quiesce(chess, moves, ply, alpha, beta)
            } else {
                evaluate(chess)
            };
        }
        let slot = key as usize % REMEMBERED_MOVES;
        self.path.push(key);
        for m in self.ordered(moves, self.favourites[slot]) {
            let score = -self.negamax(&played(chess, m), depth - 1, ply + 1, -beta, -alpha);
            if score > alpha {
                (alpha, self.favourites[slot]) = (score, Some(m));
            }
            if alpha >= beta {
                self.cutoffs[squares_index(m)] += if m.is_capture() { 0 } else { (depth * depth) as i32 };
                break;
            }
        }
        self.path.pop();
        alpha
    }

    /// Plays out captures, so that no position is judged in the middle of an exchange.
    fn quiesce(&mut self, chess: &Chess, mut moves: MoveList, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        const MAX_PLY: i32 = 40;
        self.positions += 1;
        if !chess.is_check() || ply > MAX_PLY {
            let standing = evaluate(chess);
            alpha = alpha.max(standing);
            let could_matter = |m: &Move| m.capture().is_some_and(|role| standing + piece_value(role) + 200 > alpha);
            moves.retain(|m| alpha < beta && ply <= MAX_PLY && (m.is_promotion() || could_matter(m)));
        } else if moves.is_empty() {
            return ply - MATE;
        }
        for m in self.ordered(moves, None) {
            let after = played(chess, m);
            alpha = alpha.max(-self.quiesce(&after, after.legal_moves(), ply + 1, -beta, -alpha));
            if alpha >= beta || self.is_spent() {
                break;
            }
        }
        alpha
    }

    fn ordered(&self, mut moves: MoveList, favourite: Option<Move>) -> MoveList {
        order(&mut moves, favourite, &self.cutoffs);
        moves
    }
}

/// The favourite, then captures of the most by the least, then the quiet moves that have refuted most.
pub(super) fn order(moves: &mut MoveList, favourite: Option<Move>, cutoffs: &[i32]) {
    moves.sort_unstable_by_key(|&m| match m.capture().or(m.promotion()) {
        _ if Some(m) == favourite => i32::MIN,
        Some(gain) => i32::MIN / 2 - 10 * piece_value(gain) + piece_value(m.role()),
        None => -cutoffs[squares_index(m)],
    });
}
