//! Where pieces can get to, and in how few moves.

use std::collections::{HashSet, VecDeque};

use shakmaty::{Bitboard, Piece, Setup, Square};

use super::{OverBudget, Position, Rules, Turns, move_squares};

/// The fewest moves that land on every square of `goal`, or `None` if that cannot be done.
pub fn par(start: &Position, turns: Turns, goal: Bitboard, budget: usize) -> Result<Option<u32>, OverBudget> {
    let mut seen = HashSet::new();
    let mut frontier = vec![(start.clone(), goal)];
    let mut moves = 0;
    while !frontier.is_empty() {
        moves += 1;
        let mut next = Vec::new();
        for (position, wanted) in &frontier {
            for m in position.legal_moves() {
                let wanted = wanted.without(move_squares(m).1);
                if wanted.is_empty() {
                    return Ok(Some(moves));
                }
                let after = position.play_with(m, turns);
                let Setup { board, turn, castling_rights, ep_square, .. } = after.setup();
                if seen.insert((board, turn, castling_rights, ep_square, wanted)) {
                    next.push((after, wanted));
                }
            }
            if seen.len() > budget {
                return Err(OverBudget);
            }
        }
        frontier = next;
    }
    Ok(None)
}

/// Whether the squares that are left of a goal can still all be visited.
#[doc(hidden)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outlook {
    Open,
    /// Every way to do it promotes a pawn before its last move.
    AfterPromotion,
    Lost,
}

/// Needs no shortest way, so unlike [`par`] it goes on from whichever position has the fewest squares left.
#[doc(hidden)]
pub fn outlook(start: &Position, turns: Turns, goal: Bitboard, budget: usize) -> Result<Outlook, OverBudget> {
    let mut seen = HashSet::new();
    let mut seeds = vec![(start.clone(), goal)];
    for outlook in [Outlook::Open, Outlook::AfterPromotion] {
        let mut by_squares_left = vec![VecDeque::new(); goal.count() + 1];
        for (position, wanted) in seeds.drain(..) {
            by_squares_left[wanted.count()].push_back((position, wanted));
        }
        while let Some((position, wanted)) = by_squares_left.iter_mut().find_map(VecDeque::pop_front) {
            let Setup { board, turn, castling_rights, ep_square, .. } = position.setup();
            if !seen.insert((board, turn, castling_rights, ep_square, wanted)) {
                continue;
            }
            if seen.len() > budget {
                return Err(OverBudget);
            }
            for m in position.legal_moves() {
                let next = (position.play_with(m, turns), wanted.without(move_squares(m).1));
                if next.1.is_empty() {
                    return Ok(outlook);
                } else if m.is_promotion() && outlook == Outlook::Open {
                    seeds.push(next);
                } else {
                    by_squares_left[next.1.count()].push_back(next);
                }
            }
        }
    }
    Ok(Outlook::Lost)
}

/// For a piece alone on the board, the squares it first reaches after 0, 1, 2 … moves. Not for pawns.
pub fn waves(piece: Piece, start: Square, rules: Rules) -> Vec<Bitboard> {
    let mut waves = Vec::new();
    let (mut wave, mut reached) = (Bitboard::from(start), Bitboard::EMPTY);
    while wave.any() {
        waves.push(wave);
        reached |= wave;
        wave = wave.into_iter().flat_map(|from| rules.attacks(from, piece, Bitboard::EMPTY) & !reached).collect();
    }
    waves
}
