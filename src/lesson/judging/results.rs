//! Claims about how a position stands.

use std::ops::RangeInclusive;

use shakmaty::{Chess, Color, Position as _};

use super::{
    Doubt,
    compare::{BETTER, WINNING},
    words,
};
use crate::{
    chess::practice::{Goal, Task},
    queries::{
        Queries, Unanswered,
        analysis::{Effort, Line, Oracle},
    },
};

/// What a claim allows, in centipawns for `side`.
pub struct Standing {
    side: Color,
    /// Needs no second look.
    agreed: RangeInclusive<i32>,
    /// A matter of opinion, and so no fault.
    tolerated: RangeInclusive<i32>,
}

impl Standing {
    pub const LEVEL: Standing = Standing { side: Color::White, agreed: -80..=80, tolerated: -225..=225 };

    pub fn winning(side: Color) -> Self {
        Standing { side, agreed: 250..=i32::MAX, tolerated: 100..=i32::MAX }
    }

    fn holding(side: Color) -> Self {
        Standing {
            side,
            agreed: *Self::LEVEL.agreed.start()..=i32::MAX,
            tolerated: *Self::LEVEL.tolerated.start()..=i32::MAX,
        }
    }

    fn ahead(side: Color) -> Self {
        Standing { side, agreed: BETTER..=i32::MAX, tolerated: 25..=i32::MAX }
    }

    pub fn better(side: Color) -> Self {
        Standing { side, agreed: 30..=i32::MAX, tolerated: -75..=i32::MAX }
    }

    pub fn slightly_better(side: Color) -> Self {
        Standing { side, agreed: -30..=i32::MAX, tolerated: -150..=i32::MAX }
    }

    /// The line that contradicts the claim.
    pub fn disproof(&self, oracle: Oracle, chess: &Chess, effort: Effort) -> Result<Option<Line>, Unanswered> {
        let line = oracle.position(chess, effort)?;
        let score = if chess.turn() == self.side { line.score } else { -line.score }.centipawns();
        let allowed = if effort == Effort::Quick && !line.is_exact() { &self.agreed } else { &self.tolerated };
        match effort.deeper() {
            _ if allowed.contains(&score) => Ok(None),
            Some(deeper) if !line.is_exact() => self.disproof(oracle, chess, deeper),
            _ => Ok(Some(line)),
        }
    }
}

/// Why the result with best play is not a win for `winner`, or with none, a draw.
pub fn stated_result(queries: &Queries, chess: &Chess, winner: Option<Color>) -> Result<Option<Doubt>, Unanswered> {
    let claim = winner.map_or(Standing::LEVEL, Standing::winning);
    Ok(claim.disproof(queries.oracle(chess), chess, Effort::Careful)?.map(|line| doubt_of_result(chess, &line)))
}

/// Best play, if the position is good enough for the task. An advantage that need only be kept may be a small one.
pub fn in_reach(queries: &Queries, chess: &Chess, task: Task) -> Result<Result<Line, Doubt>, Unanswered> {
    let claim = match (task.goal, task.within) {
        (Goal::Draw, _) => Standing::holding(task.side),
        (Goal::Win, Some(_)) => Standing::ahead(task.side),
        _ => Standing::winning(task.side),
    };
    let oracle = queries.oracle(chess);
    Ok(match claim.disproof(oracle, chess, Effort::Careful)? {
        Some(line) => Err(doubt_of_result(chess, &line)),
        None => Ok(oracle.position(chess, Effort::Careful)?),
    })
}

/// An engine can misjudge a fortress or a very long win, and the author must then be able to overrule it.
fn doubt_of_result(chess: &Chess, line: &Line) -> Doubt {
    let Doubt { message, hint } = doubt(chess, line);
    let way_out = if line.is_exact() { "" } else { "\nif you know better, waive this code with `allow:` in the block" };
    Doubt { message, hint: hint + way_out }
}

/// Says how the position really stands.
pub fn doubt(chess: &Chess, line: &Line) -> Doubt {
    let score = line.score.centipawns();
    let leader = words::side(if score > 0 { chess.turn() } else { !chess.turn() });
    let standing = match score.abs() {
        0 if line.is_exact() => "the position is a draw".to_owned(),
        ..BETTER => "the position is level".to_owned(),
        BETTER..WINNING => format!("{leader} is a little better"),
        _ if line.is_exact() => format!("{leader} wins"),
        _ => format!("{leader} is winning"),
    };
    let Some(&m) = line.moves.first() else {
        return Doubt { message: standing, hint: "the game is already over".to_owned() };
    };
    let message = match score {
        ..=-100 => standing,
        _ => format!("{standing} after `{}`", words::name(chess, m)),
    };
    let whose = if line.is_exact() { "" } else { ", in the engine's view" };
    Doubt { message: message + whose, hint: words::evidence(chess, [line]) }
}
