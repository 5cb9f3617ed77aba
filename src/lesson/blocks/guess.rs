//! A game in which the pupil guesses one side's moves.

use shakmaty::{Color, Move};

use super::{
    Checker, Content, Figure,
    board::ORIENTATION,
    game::{AUTOPLAY, Replay},
    games::ANALYSE,
    values::{COLOR, OneOf, Opt},
};
use crate::{chess::san::uci, drawing::Picture, findings::Code, formats::pgn::Game, lesson::judging::as_good_as};

pub const GUESS: Opt<OneOf<Color>> = Opt::new("guess", COLOR, "the side whose moves the pupil guesses");

pub struct Guess {
    pub game: Game,
    /// The board before the game's first move.
    pub opening: Picture,
    pub side: Color,
    /// Never none.
    pub questions: Vec<Question>,
}

pub struct Question {
    /// The place of the game's move in its main line.
    pub ply: usize,
    /// Other moves that the analysis finds as good.
    pub as_good: Vec<Move>,
}

impl Guess {
    /// What is asked: the game's moves, and where guessing begins.
    pub fn task(&self) -> String {
        let moves = self.game.line.iter().map(|ply| ply.played.map_or("--".to_owned(), uci));
        format!("{} {}", self.questions[0].ply, moves.collect::<Vec<_>>().join(" "))
    }
}

/// Turns the figures of a `game` block into ones to be guessed.
pub fn figures(checker: &mut Checker, side: Color, replays: Vec<Figure>) -> Option<Vec<Figure>> {
    if checker.options.has(&AUTOPLAY) {
        let message = "`autoplay` would show the moves that are to be guessed";
        return checker.fail(Code::ConflictingOptions.at(checker.options.span_of(&AUTOPLAY), message).hint("keep one"));
    }
    let is_one = replays.len() == 1;
    let guessed = replays.into_iter().zip(1..).map(|(replay, number)| {
        figure(checker, side, replay).or_else(|| {
            let which = if is_one { "this game".to_owned() } else { format!("game {number}") };
            let message = format!("{} has no move to guess in {which}", side.fold_wb("White", "Black"));
            let fault = Code::NoMoves.at(checker.options.span_of(&GUESS), message);
            checker.fail(fault.hint("guessing begins at `start`, or else with the first move"))
        })
    });
    guessed.collect::<Vec<_>>().into_iter().collect()
}

fn figure(checker: &mut Checker, side: Color, Figure { picture, end, content }: Figure) -> Option<Figure> {
    let Content::Game(replay) = content else { return None };
    let Replay { game, opening, start_ply, .. } = *replay;
    let is_analysed = checker.options.get(&ANALYSE).unwrap_or(true);
    let (mut questions, mut position, mut unanswered) = (Vec::new(), game.start.clone(), None);
    for (index, ply) in game.line.iter().enumerate() {
        if let Some(played) = ply.played.filter(|_| index >= start_ply && position.turn() == side) {
            let chess = position.standard().filter(|_| is_analysed);
            let as_good = chess.map(|chess| as_good_as(checker.queries(), chess, played));
            let as_good = as_good.and_then(|found| found.map_err(|why| unanswered = Some(why)).ok());
            questions.push(Question { ply: index, as_good: as_good.unwrap_or_default() });
        }
        position = ply.after(&position);
    }
    if let Some(why) = unanswered {
        checker.fault(why.at(checker.options.span_of(&GUESS)));
    }
    let first = questions.first()?.ply;
    let orientation = if checker.options.has(&ORIENTATION) { picture.orientation } else { side };
    let picture = Picture { orientation, marks: picture.marks, ..opening.after(&game.line[..first]) };
    let guess = Guess { game, opening: Picture { orientation, ..opening }, side, questions };
    Some(Figure { picture, end: Picture { orientation, ..end }, content: Content::Guess(Box::new(guess)) })
}
