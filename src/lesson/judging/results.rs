//! Claims about how a position stands.

use std::ops::RangeInclusive;

use shakmaty::{Chess, Color, Position as _};

use super::{
    Doubt,
    compare::{BETTER, WINNING},
    words,
};
use crate::queries::{
    Queries, Unanswered,
    analysis::{Effort, Line, Oracle},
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
    Ok(claim.disproof(queries.oracle(chess), chess, Effort::Careful)?.map(|line| doubt(chess, &line)))
}

/// Best play if `side` wins or, with `draw_will_do`, does not lose.
pub fn in_reach(
    queries: &Queries,
    chess: &Chess,
    side: Color,
    draw_will_do: bool,
) -> Result<Result<Line, Doubt>, Unanswered> {
    let (oracle, claim) = (queries.oracle(chess), if draw_will_do { Standing::holding } else { Standing::winning });
    Ok(match claim(side).disproof(oracle, chess, Effort::Careful)? {
        Some(line) => Err(doubt(chess, &line)),
        None => Ok(oracle.position(chess, Effort::Careful)?),
    })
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
    Doubt { message, hint: words::evidence(chess, [line]) }
}
