//! What a puzzle's page says to moves that its author did not write.

use std::cmp::Reverse;

use shakmaty::{Chess, Move, Position as _};

use super::compare::{PLAINLY_WON, is_as_good, stands_out, worth};
use crate::queries::{
    Unanswered,
    analysis::{Effort, Line, Oracle, played},
};

/// Checks and captures that an engine is asked about, in one position.
const MOST_TEMPTING: usize = 4;
/// The tables answer for nothing, so only the page's weight limits these.
const MOST_EXACT: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Merit {
    AsGood,
    /// Wins too, but less or later.
    Lesser,
    /// Its line has the reply.
    Refuted,
}

#[derive(Debug, Clone)]
pub struct Sideline {
    pub merit: Merit,
    pub moves: Vec<Move>,
}

/// For the moves that are worse than `solution`: those of the `known` lines, and the most tempting of the rest.
pub fn worse_moves(
    oracle: Oracle,
    chess: &Chess,
    solution: &Line,
    known: &[Line],
    is_written: impl Fn(Move) -> bool,
) -> Result<Vec<Sideline>, Unanswered> {
    let is_new = |m: Move| !is_written(m) && !known.iter().any(|line| line.begins_with(m));
    let mut moves: Vec<(Move, i32)> =
        chess.legal_moves().into_iter().filter(|&m| is_new(m)).map(|m| (m, temptation(chess, m))).collect();
    moves.retain(|&(_, temptation)| temptation > 0 || known.iter().all(Line::is_exact));
    moves.sort_by_key(|&(_, temptation)| Reverse(temptation));
    moves.truncate(if known.iter().all(Line::is_exact) { MOST_EXACT } else { MOST_TEMPTING });
    let asked: Vec<_> = moves.into_iter().map(|(m, _)| oracle.after(chess, m, Effort::Quick)).collect();
    let tempting = asked.into_iter().collect::<Result<Vec<_>, _>>()?;

    let sideline = |line: &Line| match line.moves[..] {
        [m, ..] if is_written(m) || is_as_good(line, solution) => None,
        [m, ..] if line.score.centipawns() >= PLAINLY_WON => Some(Sideline { merit: Merit::Lesser, moves: vec![m] }),
        [m, reply, ..] if stands_out(solution, line) => Some(Sideline { merit: Merit::Refuted, moves: vec![m, reply] }),
        _ => None,
    };
    Ok(known.iter().chain(&tempting).filter_map(sideline).collect())
}

fn temptation(chess: &Chess, m: Move) -> i32 {
    let check = if played(chess, m).is_check() { 2 } else { 0 };
    check + m.capture().map_or(0, worth) + m.promotion().map_or(0, |role| worth(role) / 3)
}
