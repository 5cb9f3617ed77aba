//! A stated result with best play, held to what can be proved.

use shakmaty::{Chess, Color, Move, Position as _};

use super::{
    endings::{SEVENTY_FIVE_MOVES, why},
    mates::{Mate, Searches},
    side,
};
use crate::{
    chess::{Position, ending::Ending, san::san, tables::Value},
    findings::{Code, Fault},
    lesson::judging::stated_result,
    text::Span,
};

/// A claim about how a position ends with best play.
pub struct Stated {
    /// `None` is a draw.
    pub winner: Option<Color>,
    pub code: Code,
    pub span: Span,
    /// The start of the message, which "but" follows.
    pub lead: String,
    /// Whether an engine is to judge what cannot be proved.
    pub is_for_engine: bool,
}

impl Stated {
    pub fn judge(&self, chess: &Chess, searches: Searches) -> Option<Fault> {
        match rule(chess, self.winner, searches) {
            Ruling::False(why) => Some(self.fault(&why)),
            Ruling::Open if self.is_for_engine => match stated_result(searches.queries, chess, self.winner) {
                Ok(doubt) => doubt.map(|doubt| self.fault(&doubt.message).hint(doubt.hint)),
                Err(why) => Some(why.at(self.span.clone())),
            },
            _ => None,
        }
    }

    fn fault(&self, why: &str) -> Fault {
        self.code.at(self.span.clone(), format!("{}, but {why}", self.lead))
    }
}

enum Ruling {
    True,
    /// Why not, to follow "but".
    False(String),
    /// It takes an engine.
    Open,
    /// The fifty-move rule may come first, or the build was stopped.
    Unknown,
}

/// `claimed` is the winner, or `None` for a draw.
fn rule(chess: &Chess, claimed: Option<Color>, searches: Searches) -> Ruling {
    let position = Position::from(chess.clone());
    let (mover, clock) = (chess.turn(), chess.halfmoves());
    let settled =
        |winner: Option<Color>, why: String| if winner == claimed { Ruling::True } else { Ruling::False(why) };
    if chess.is_checkmate() {
        return settled(Some(!mover), format!("{} is checkmated", side(mover)));
    }
    let draws = [
        (chess.is_stalemate(), Ending::Stalemate),
        (chess.is_insufficient_material(), Ending::Dead),
        (clock >= SEVENTY_FIVE_MOVES, Ending::SeventyFiveMoves),
    ];
    if let Some((_, draw)) = draws.into_iter().find(|(holds, _)| *holds) {
        return settled(None, format!("the game is drawn: {}", why(draw)));
    }
    let mates = |winner: Color, moves: u32, key: Option<Move>| match key {
        Some(key) => format!("{} wins: `{}` mates in {moves}", side(winner), san(&position, key)),
        None => format!("{} wins, and mates in {moves} at most", side(winner)),
    };

    let Ok(value) = searches.queries.exact_value(chess) else { return Ruling::Unknown };
    let Some(value) = value else {
        let mate = |winner| match searches.shallow(chess, winner, 2) {
            Mate::In(moves, key) if clock + 2 * moves <= 100 => Some(settled(Some(winner), mates(winner, moves, key))),
            _ => None,
        };
        return mate(mover).or_else(|| mate(!mover)).unwrap_or(Ruling::Open);
    };
    let winner = winner_of(value, mover);
    if !value.is_sure(clock) && (claimed.is_none() || claimed == winner) {
        return Ruling::Unknown;
    }
    if winner == claimed {
        return Ruling::True;
    }
    let best = |chess: &Chess| searches.queries.exact_moves(chess).ok().flatten().and_then(|all| Some(all.first()?.0));
    let mut why = match winner {
        Some(winner) => mates(winner, value.moves().unwrap_or(0).into(), best(chess).filter(|_| winner == mover)),
        None => {
            format!("it is a draw with best play{}", drawing_line(&position, claimed, searches).unwrap_or_default())
        }
    };
    let turned = position.with_turn(!mover);
    let value_turned = turned.standard().and_then(|chess| searches.queries.exact_value(chess).ok().flatten());
    if value_turned.is_some_and(|value| winner_of(value, !mover) == claimed) {
        why += &format!("; it would be true with {} to move", side(!mover));
    }
    Ruling::False(why)
}

fn winner_of(value: Value, mover: Color) -> Option<Color> {
    match value {
        Value::Win(_) => Some(mover),
        Value::Draw => None,
        Value::Loss(_) => Some(!mover),
    }
}

/// How the defender holds: at once, or against the try that leaves the fewest drawing replies.
fn drawing_line(position: &Position, claimed: Option<Color>, searches: Searches) -> Option<String> {
    let drawing = |position: &Position| {
        let moves = searches.queries.exact_moves(position.standard()?).ok()??;
        Some(moves.into_iter().filter(|(_, value)| *value == Value::Draw).map(|(m, _)| m).collect::<Vec<_>>())
    };
    let moves = drawing(position)?;
    if claimed != Some(position.turn()) {
        return Some(format!(" (`{}` holds)", san(position, *moves.first()?)));
    }
    let tries = moves.into_iter().filter_map(|m| Some((m, drawing(&position.play(m))?)));
    let is_testing = |(_, replies): &(Move, Vec<Move>)| !replies.is_empty() && !replies.iter().any(|m| m.is_capture());
    let (attempt, replies) = tries.filter(is_testing).min_by_key(|(_, replies)| replies.len())?;
    Some(format!(" (`{}` is met by `{}`)", san(position, attempt), san(&position.play(attempt), replies[0])))
}
