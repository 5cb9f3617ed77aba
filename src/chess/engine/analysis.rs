//! The search that judges moves. It prunes what looks idle, and so sees about twice as far as the opponent's search.

use shakmaty::{Chess, Move, Position};

use super::{
    evaluation::piece_value,
    judgement::judge,
    search::{INFINITY, MATE, hash, order, squares_index},
};
use crate::chess::{ending::History, position::played};

const MAX_PLY: i32 = 64;
/// A score beyond this is a mate.
const MATING: i32 = MATE - 2 * MAX_PLY;

/// What is known of a position: its score lies from `floor` to `ceiling` when searched to `depth`.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    depth: i32,
    floor: i32,
    ceiling: i32,
    best: Option<Move>,
}

pub(super) struct Analysis {
    /// Positions that the game has had twice, then the line being searched. Returning to one is a draw.
    path: Vec<u64>,
    table: Vec<Option<Entry>>,
    cutoffs: Vec<i32>,
    positions_left: i64,
    best: Option<Move>,
}

impl Analysis {
    /// The best move and its score for the side to move, from about this many positions.
    pub(super) fn run(history: &History, positions: u32) -> (Option<Move>, i32) {
        let earlier: Vec<u64> = history.earlier.iter().map(hash).collect();
        let is_repeated = |key: &u64| earlier.iter().filter(|&other| other == key).count() > 1;
        let mut analysis = Analysis {
            path: earlier.iter().copied().filter(is_repeated).collect(),
            table: vec![None; (positions as usize / 4).clamp(1 << 10, 1 << 18)],
            cutoffs: vec![0; 64 * 64],
            // The first depth is always finished, so that there is a move to name.
            positions_left: i64::MAX,
            best: None,
        };
        let mut found = (None, 0);
        for depth in 1..MAX_PLY / 2 {
            let score = analysis.search(&history.current, depth, 0, -INFINITY, INFINITY);
            if analysis.positions_left < 0 {
                break;
            }
            found = (analysis.best, score);
            analysis.positions_left = analysis.positions_left.min(positions.into());
            if MATE - score.abs() <= depth {
                break;
            }
        }
        found
    }

    fn search(&mut self, chess: &Chess, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        let (key, is_check) = (hash(chess), chess.is_check());
        let is_drawn = chess.is_insufficient_material() || (chess.halfmoves() >= 100 && !chess.is_checkmate());
        if self.positions_left < 0 || (ply > 0 && (is_drawn || self.path.contains(&key))) {
            return 0;
        }
        // A check costs no depth, so a run of them is followed to its end.
        let depth = if is_check { depth.max(0) + 1 } else { depth };
        if depth <= 0 || ply >= MAX_PLY {
            return self.quiesce(chess, ply, alpha, beta);
        }
        self.positions_left -= 1;
        let mut moves = chess.legal_moves();
        if moves.is_empty() {
            return if is_check { ply - MATE } else { 0 };
        }

        let slot = (key % self.table.len() as u64) as usize;
        let known = self.table[slot].filter(|entry| entry.key == key);
        let is_scouting = beta - alpha == 1;
        match known.filter(|entry| is_scouting && entry.depth >= depth) {
            Some(entry) if entry.floor >= beta => return entry.floor,
            Some(entry) if entry.ceiling <= alpha => return entry.ceiling,
            _ => {}
        }
        let may_prune = is_scouting && !is_check && beta.abs() < MATING;
        let standing = if may_prune { judge(chess) } else { 0 };
        if may_prune && self.is_far_ahead(chess, standing, depth, ply, beta) {
            return beta;
        }

        let (first_alpha, mut best_score, mut best) = (alpha, -INFINITY, known.and_then(|entry| entry.best));
        order(&mut moves, best, &self.cutoffs);
        self.path.push(key);
        for (tried, m) in (0..).zip(moves) {
            let after = played(chess, m);
            let is_quiet = !is_check && !m.is_capture() && !m.is_promotion() && !after.is_check();
            if may_prune && is_quiet && tried > 0 && depth <= 2 && standing + 120 * depth <= alpha {
                best_score = best_score.max(standing + 120 * depth);
                continue;
            }
            let reduction = i32::from(is_quiet && depth >= 3 && tried >= 3) * (1 + i32::from(depth >= 5 && tried >= 8));
            let mut score = INFINITY;
            if tried > 0 {
                score = -self.search(&after, depth - 1 - reduction, ply + 1, -alpha - 1, -alpha);
            }
            if score > alpha && (tried == 0 || reduction > 0 || score < beta) {
                score = -self.search(&after, depth - 1, ply + 1, -beta, -alpha);
            }
            best_score = best_score.max(score);
            if score > alpha {
                (alpha, best) = (score, Some(m));
            }
            if alpha >= beta {
                self.cutoffs[squares_index(m)] += if m.is_capture() { 0 } else { depth * depth };
                break;
            }
        }
        self.path.pop();

        // A mate's score counts from the root, so the table keeps only that it is one.
        let floor = if best_score > first_alpha && best_score > -MATING { best_score.min(MATING) } else { -INFINITY };
        let ceiling = if best_score < beta && best_score < MATING { best_score.max(-MATING) } else { INFINITY };
        self.table[slot] = Some(Entry { key, depth, floor, ceiling, best });
        if ply == 0 {
            self.best = best;
        }
        best_score
    }

    /// Whether the side to move stands so well that its moves need no search: even passing would do.
    fn is_far_ahead(&mut self, chess: &Chess, standing: i32, depth: i32, ply: i32, beta: i32) -> bool {
        let board = chess.board();
        // With only pawns, having to move is often what loses.
        if standing < beta || (chess.us() & !board.pawns() & !board.kings()).is_empty() {
            return false;
        }
        if depth <= 2 {
            return standing - 150 * depth >= beta;
        }
        let Ok(passed) = chess.clone().swap_turn() else { return false };
        -self.search(&passed, depth - 3 - depth / 6, ply + 1, -beta, 1 - beta) >= beta
    }

    /// Plays out captures, promotions and escapes from check.
    fn quiesce(&mut self, chess: &Chess, ply: i32, alpha: i32, beta: i32) -> i32 {
        self.positions_left -= 1;
        let may_stand = !chess.is_check() || ply >= MAX_PLY;
        let mut best = if may_stand { judge(chess) } else { ply - MATE };
        if best >= beta || ply >= MAX_PLY {
            return best;
        }
        let mut moves = chess.legal_moves();
        if may_stand {
            if moves.is_empty() {
                return 0;
            }
            moves.retain(|&mut m| m.is_promotion() || m.capture().is_some() && !loses_material(chess, m));
        }
        order(&mut moves, None, &self.cutoffs);
        for m in moves {
            best = best.max(-self.quiesce(&played(chess, m), ply + 1, -beta, -alpha.max(best)));
            if best >= beta {
                break;
            }
        }
        best
    }
}

/// Whether a capture gives a piece for a much smaller one that is guarded.
fn loses_material(chess: &Chess, m: Move) -> bool {
    let board = chess.board();
    piece_value(m.role()) > m.capture().map_or(0, piece_value) + 50
        && board.attacks_to(m.to(), !chess.turn(), board.occupied()).any()
}
