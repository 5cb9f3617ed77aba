//! Whether a promotion can be forced in time. The tables know only the distance to mate, so this searches their wins.

use std::{cmp::Reverse, collections::HashMap};

use shakmaty::{Chess, Color, Position, Role};

use super::exact::forceful_first;
use crate::chess::{
    position::played,
    tables::{Tables, Unknown, Value},
};

/// For one side throughout.
pub struct Race<'a> {
    tables: &'a Tables,
    budget: u32,
    /// For a position, the most moves known to be too few, and the fewest known to be enough.
    known: HashMap<Chess, (u32, u32)>,
    /// Once the budget is spent, every win counts as in time.
    pub gave_up: bool,
}

impl<'a> Race<'a> {
    pub fn new(tables: &'a Tables, budget: u32) -> Self {
        Race { tables, budget, known: HashMap::new(), gave_up: false }
    }

    /// Whether `side` can mate, or promote and keep the win, within `moves`.
    pub fn is_won(&mut self, chess: &Chess, side: Color, moves: u32) -> Result<bool, Unknown> {
        let value = self.tables.probe(chess)?;
        let is_ours = chess.turn() == side;
        let Some(to_mate) = value.moves().filter(|_| (value > Value::Draw) == is_ours) else { return Ok(false) };
        let (too_few, enough) = self.known.get(chess).copied().unwrap_or((0, u32::MAX));
        if moves >= enough.min(to_mate.into()) {
            return Ok(true);
        }
        if moves <= too_few || !may_promote(chess, side, moves) {
            return Ok(false);
        }
        self.gave_up |= self.budget == 0;
        self.budget = self.budget.saturating_sub(1);
        let is_won =
            self.gave_up || if is_ours { self.has_a_way(chess, moves)? } else { !self.has_a_defence(chess, moves)? };
        self.known.insert(chess.clone(), if is_won { (too_few, moves) } else { (moves, enough) });
        Ok(is_won)
    }

    fn has_a_way(&mut self, chess: &Chess, moves: u32) -> Result<bool, Unknown> {
        let mut tries = Vec::new();
        for m in forceful_first(chess) {
            match self.tables.after(chess, m)? {
                Value::Win(_) if m.is_promotion() => return Ok(true),
                value @ Value::Win(_) => tries.push((Reverse((m.role() == Role::Pawn, value)), m)),
                _ => {}
            }
        }
        tries.sort_by_key(|&(promise, _)| promise);
        for (_, m) in tries {
            if self.is_won(&played(chess, m), chess.turn(), moves - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn has_a_defence(&mut self, chess: &Chess, moves: u32) -> Result<bool, Unknown> {
        for m in forceful_first(chess) {
            if !self.is_won(&played(chess, m), !chess.turn(), moves)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether some pawn is near enough to the last rank.
pub fn may_promote(chess: &Chess, side: Color, moves: u32) -> bool {
    let steps = |rank| 7 - (side.relative_rank(rank) as u32).max(2);
    chess.board().by_piece(side.pawn()).into_iter().any(|pawn| steps(pawn.rank()) <= moves)
}
