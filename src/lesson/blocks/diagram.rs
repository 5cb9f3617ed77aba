use shakmaty::Color;

use super::{
    Checker, Content, Figure, Kind,
    board::{BOARD_OPTIONS, FEN, MOVES, REACH, RULES},
    values::{COLOR, Flag, OneOf, Opt},
};
use crate::{
    drawing::marks::{Ink, Mark},
    findings::Code,
};

pub const KIND: Kind = Kind {
    name: "diagram",
    alias: Some("fen"),
    options: &[BOARD_OPTIONS, &[&REACH, &ATTACKS, &RULES, &TURNED]],
    has_body: true,
    is_live: false,
    check,
};

const ATTACKS: Opt<OneOf<Color>> = Opt::new("attacks", COLOR, "the side whose attacked squares are shaded");
const TURNED: Opt<Flag> = Opt::new("turned", Flag, "a board set down a quarter turn wrong");

pub struct Diagram {
    /// The number of squares.
    pub reach: Option<usize>,
}

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let (body, fen) = (checker.options.body, checker.options.raw(&FEN));
    let attacker = checker.options.get(&ATTACKS);
    let turned = checker.options.get(&TURNED).unwrap_or(false);
    let stray = body.lines().map(str::trim).filter(|line| !line.is_empty()).nth(usize::from(fen.is_none()));
    if let Some(line) = stray {
        let fault =
            Code::BadOption.at(checker.options.span(line), "a diagram takes `key: value` lines and then at most a FEN");
        checker.fault(fault.hint("moves go after `moves:`; indent a line to continue a value"));
    }
    let mut picture = checker.board_from(fen.or(body.lines().next()), checker.options.raw(&MOVES))?;
    picture.turned = turned;

    let attacked = attacker.map(|color| picture.position.attacked_by(color));
    picture.marks.splice(..0, attacked.into_iter().flatten().map(|square| Mark::Shade(square, Ink::Red)));
    let reach = checker.reach(&picture.position).map(|from| picture.position.reach(from));
    picture.marks.extend(reach.into_iter().flatten().map(|square| Mark::Dot(square, Ink::Green)));
    Figure::still(picture, Content::Diagram(Diagram { reach: reach.map(|squares| squares.count()) }))
}
