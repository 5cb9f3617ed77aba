//! Mate searches that nobody asked for. They are small, and one that runs out of work proves nothing.

use shakmaty::{Chess, Color, Move, Position as _};

use crate::{
    chess::{
        OverBudget,
        mate::{MAX_MOVES, Prover, Verdict},
        tables::Value,
    },
    queries::{Keeping, Queries},
};

const BUDGET: u64 = 500_000;
/// Up to this length a search is quicker than remembering it.
pub const QUICK: u32 = 3;

#[derive(Clone, Copy)]
pub struct Searches<'a> {
    pub queries: &'a Queries,
    /// Whether the moves are in the lesson itself. A file may hold thousands of puzzles, and is searched less deeply.
    pub is_own: bool,
}

/// What is known of one side's quickest mate.
#[derive(Clone, Copy, PartialEq)]
pub enum Mate {
    /// The number of moves, and the first if that side is to move.
    In(u32, Option<Move>),
    /// There is none within the number asked about.
    NotSoSoon,
    Unknown,
}

impl Searches<'_> {
    /// The longest mate that is proved or refuted.
    pub fn depth(self) -> u32 {
        if self.is_own { MAX_MOVES } else { QUICK }
    }

    fn search<T: Clone + Send + Sync + 'static>(
        self,
        question: (&Chess, Option<Move>, u32),
        search: impl FnOnce(&mut Prover) -> Result<T, OverBudget>,
    ) -> Option<T> {
        let (moves, budget) = (question.2, BUDGET.min(self.queries.limits.mate_positions));
        let run = || self.queries.with_prover(moves, budget, search);
        match moves {
            0..=QUICK => run().ok(),
            _ => self.queries.ask_with(("audit", question, budget), Keeping::Session, run).ok().map(|t| (*t).clone()),
        }
    }

    pub fn verdict(self, chess: &Chess, attempt: Move, moves: u32) -> Option<Verdict> {
        self.search((chess, Some(attempt), moves), |prover| prover.verdict(chess, attempt, moves))
    }

    pub fn mates_within(self, chess: &Chess, attempt: Move, moves: u32) -> bool {
        matches!(self.verdict(chess, attempt, moves), Some(Verdict::Mates(_)))
    }

    /// By search alone, whoever is to move.
    pub fn shallow(self, chess: &Chess, winner: Color, moves: u32) -> Mate {
        if chess.turn() == winner {
            return match self.search((chess, None, moves), |prover| prover.quickest(chess, moves)) {
                Some(Some((length, key))) => Mate::In(length, Some(key)),
                Some(None) => Mate::NotSoSoon,
                None => Mate::Unknown,
            };
        }
        let mut longest = if chess.is_checkmate() { Mate::In(0, None) } else { Mate::NotSoSoon };
        for reply in chess.legal_moves() {
            let mut after = chess.clone();
            after.play_unchecked(reply);
            longest = match (self.shallow(&after, winner, moves), longest) {
                (Mate::In(length, _), Mate::In(other, _)) => Mate::In(length.max(other), None),
                (Mate::In(length, _), _) => Mate::In(length, None),
                (holds, _) => return holds,
            };
        }
        longest
    }

    /// The quickest mate, looked for as far as `moves`. The tables may name a slower one.
    pub fn quickest(self, chess: &Chess, winner: Color, moves: u32) -> Mate {
        let quick = self.shallow(chess, winner, moves.min(QUICK));
        if moves <= QUICK || quick != Mate::NotSoSoon {
            return quick;
        }
        match (self.queries.exact_value(chess), chess.turn() == winner) {
            (Ok(Some(value @ Value::Win(_))), true) | (Ok(Some(value @ Value::Loss(_))), false) => {
                let best = self.queries.exact_moves(chess).ok().flatten().and_then(|all| Some(all.first()?.0));
                Mate::In(value.moves().unwrap_or(0).into(), best.filter(|_| chess.turn() == winner))
            }
            (Ok(Some(_)), _) => Mate::NotSoSoon,
            (Ok(None), true) if moves <= self.depth() => self.shallow(chess, winner, moves),
            _ => Mate::Unknown,
        }
    }
}
