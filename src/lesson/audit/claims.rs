//! Holds what words state to the board that they stand by.

use shakmaty::{Chess, Color, Position as _, Role, Square};

use super::{
    mates::{Mate, QUICK, Searches},
    quoted_moves::{Pool, has_runs},
    results::Stated,
    side,
    statements::{self, Said, Statement},
};
use crate::{
    chess::{Position, letters::Letters, san::san},
    findings::{Code, Fault, brief},
    text::{Span, squeezed},
};

/// Where the words stand, which decides how much they can be held to.
#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    /// Under a board that shows one position. "White wins" is about best play.
    Caption,
    /// Over some moves. "White wins" may only tell how they end, so a result counts only as a stipulation.
    Heading,
    /// Among moves. A mate may be a threat, or be counted loosely.
    Comment,
}

pub struct Scene<'a> {
    /// The positions that a turn, a mate or a result may be about, the likeliest first. It need hold for only one.
    pub shown: &'a [&'a Position],
    pub voice: Voice,
    pub searches: Searches<'a>,
}

/// Whether `text` says anything that is worth gathering positions for.
pub fn has_claims(text: &str, notation: Letters) -> bool {
    has_runs(text, notation) || !statements::read(text).is_empty()
}

impl Scene<'_> {
    pub fn check(&self, text: &str, pool: &Pool) -> Vec<Fault> {
        let mut faults: Vec<Fault> = Vec::new();
        for Statement { said, turn, span } in statements::read(text) {
            // A stipulation for the wrong side is one mistake, not two.
            if faults.last().is_some_and(|fault| fault.span.start == span.start) {
                continue;
            }
            let words = brief(&squeezed(&text[span.clone()]));
            faults.extend(match said {
                Said::Piece(color, role, square) => absent(color, role, square, span, || pool.positions()),
                Said::Turn(side) => wrong_side(side, span, self.shown.iter().copied()),
                Said::Checkmate | Said::Stalemate => self
                    .unfinished(said, pool)
                    .map(|why| Code::FalseStipulation.at(span, format!("“{words}” is said, but {why}"))),
                Said::Mate(winner, moves) => self
                    .false_mate(winner, moves, turn)
                    .map(|why| Code::FalseMateCount.at(span, format!("“{words}” is said, but {why}"))),
                Said::Result(_) if turn.is_none() && self.voice != Voice::Caption => None,
                Said::Result(winner) => self.false_result(winner, turn, span, &words),
            });
        }
        faults
    }

    /// The shown positions with `turn` to move. Only if there is none is the turn supposed.
    fn with_turn(&self, turn: Option<Color>) -> Option<Vec<Chess>> {
        let fitting: Vec<_> = self.shown.iter().filter(|shown| turn.is_none_or(|turn| shown.turn() == turn)).collect();
        match (self.shown.first()?, turn) {
            (first, Some(turn)) if fitting.is_empty() => Some(vec![first.with_turn(turn).standard()?.clone()]),
            _ => fitting.into_iter().map(|shown| shown.standard().cloned()).collect(),
        }
    }

    fn unfinished(&self, said: Said, pool: &Pool) -> Option<String> {
        let has_ended = |p: &Position| if said == Said::Checkmate { p.is_checkmate() } else { p.is_stalemate() };
        let shown = self.shown.first().filter(|_| self.voice != Voice::Heading)?;
        let is_a_move_away = |p: &Position| p.legal_moves().into_iter().any(|m| has_ended(&p.play(m)));
        let is_meant = |p: &&Position| has_ended(&p.with_turn(!p.turn())) || is_a_move_away(p);
        let has_it = |(index, position)| index == MAX_SEARCHED || has_ended(position);
        if self.shown.iter().any(is_meant)
            || pool.positions().last().is_some_and(is_a_move_away)
            || pool.positions().enumerate().any(has_it)
        {
            return None;
        }
        let mover = side(shown.turn());
        Some(match shown.legal_moves().first() {
            Some(&m) => format!("{mover} can play `{}`", san(shown, m)),
            None if shown.is_check() => format!("{mover} is checkmated"),
            None => format!("{mover} is not in check: it is stalemate"),
        })
    }

    fn false_mate(&self, winner: Option<Color>, moves: u32, turn: Option<Color>) -> Option<String> {
        let mut boards = self.with_turn(turn)?;
        if self.voice == Voice::Comment {
            let first = Position::from(boards[0].clone());
            boards.extend(first.with_turn(!first.turn()).standard().cloned());
        }
        let mut why = None;
        for chess in &boards {
            // Under a finished game, the words tell how it went.
            if chess.is_checkmate() {
                return None;
            }
            for winner in winner.map_or(vec![chess.turn(), !chess.turn()], |winner| vec![winner]) {
                let told = |length, key: Option<_>| match key {
                    Some(key) => format!("`{}` mates in {length}", san(&chess.clone().into(), key)),
                    None => format!("{} mates in {length}", side(winner)),
                };
                let is_asked_of_mover = why.is_none() || winner == chess.turn();
                let found = match self.searches.quickest(chess, winner, moves) {
                    Mate::Unknown if is_asked_of_mover => return None,
                    Mate::Unknown => continue,
                    Mate::NotSoSoon if why.is_none() && moves < QUICK => self.searches.shallow(chess, winner, QUICK),
                    found => found,
                };
                why = why.or(Some(match found {
                    Mate::In(length, _) if length == moves => return None,
                    Mate::In(length, _) if length < moves && self.voice == Voice::Comment => return None,
                    Mate::In(length, key) if length < moves => {
                        format!("there is a quicker mate: {}", told(length, key))
                    }
                    Mate::In(length, key) => format!("it takes longer: {}", told(length, key)),
                    _ => format!("{} has no forced mate in {moves}", side(winner)),
                }));
            }
        }
        why
    }

    fn false_result(&self, winner: Option<Color>, turn: Option<Color>, span: Span, words: &str) -> Option<Fault> {
        let boards = self.with_turn(turn)?;
        // A lone "Draw" under a full board may have other causes than best play.
        let is_for_engine = boards.len() == 1 && (turn.is_some() || winner.is_some());
        let claim =
            Stated {
                winner, code: Code::FalseStipulation, span, lead: format!("“{words}” is said"), is_for_engine
            };
        let faults: Option<Vec<Fault>> = boards.iter().map(|chess| claim.judge(chess, self.searches)).collect();
        faults?.into_iter().next()
    }
}

/// A block with more positions than this is taken to have the one that is spoken of.
const MAX_SEARCHED: usize = 5000;

fn absent<'a, P: Iterator<Item = &'a Position>>(
    color: Option<Color>,
    role: Role,
    square: Square,
    span: Span,
    positions: impl Fn() -> P,
) -> Option<Fault> {
    let fits = |found: shakmaty::Piece| found.role == role && color.is_none_or(|color| found.color == color);
    let has_it = |position: &Position| position.board().piece_at(square).is_some_and(fits);
    if positions().enumerate().any(|(index, position)| index == MAX_SEARCHED || has_it(position)) {
        return None;
    }
    let name = |role: Role| ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1];
    let wanted = color.map_or(name(role).to_owned(), |color| format!("{color} {}", name(role)));
    let fault = Code::AbsentPiece.at(span, format!("there is no {wanted} on {square} in any position here"));
    let board = positions().last()?.board();
    let squares: Vec<_> = board.iter().filter(|&(_, piece)| fits(piece)).map(|(at, _)| at.to_string()).collect();
    Some(fault.maybe_hint(match board.piece_at(square) {
        Some(other) => Some(format!("a {} {} stands there", other.color, name(other.role))),
        None => (1..=4).contains(&squares.len()).then(|| format!("there is one on {}", squares.join(", "))),
    }))
}

fn wrong_side<'a>(said: Color, span: Span, mut shown: impl Iterator<Item = &'a Position>) -> Option<Fault> {
    if shown.next()?.turn() == said || shown.any(|position| position.turn() == said) {
        return None;
    }
    let message = format!("{} is said to move, but it is {}'s turn", side(said), side(!said));
    let hint = format!(
        "mend the words or the position; in a FEN, `{}` after the board gives {} the move",
        said.char(),
        side(said)
    );
    Some(Code::WrongSide.at(span, message).hint(hint))
}
