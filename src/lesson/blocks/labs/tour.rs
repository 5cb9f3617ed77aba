use shakmaty::{Role, Square};

use super::picture;
use crate::{
    findings::Code,
    labs::tour::{Route, distances},
    lesson::blocks::{
        Checker, Content, Figure, Kind,
        values::{Flag, Form, Opt, SQUARE},
    },
};

pub const KIND: Kind = Kind {
    name: "knights-tour",
    alias: None,
    options: &[&[&START, &CLOSED, &TO]],
    has_body: false,
    is_live: true,
    check,
};

const START: Opt<Form<Square>> = Opt::new("start", SQUARE, "the knight's first square");
const CLOSED: Opt<Flag> = Opt::new("closed", Flag, "whether the tour must end a jump from its start");
const TO: Opt<Form<Square>> = Opt::new("to", SQUARE, "a square to reach by the quickest way, in place of a tour");

pub struct Tour {
    pub route: Route,
    pub wants_closed: bool,
}

pub struct Distance {
    pub from: Square,
    pub to: Square,
}

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let from = checker.options.get(&START).unwrap_or(Square::B1);
    let wants_closed = checker.options.get(&CLOSED).unwrap_or(false);
    match checker.options.get(&TO) {
        Some(_) if wants_closed => {
            let message = "`closed` asks for a tour, but `to` asks for the quickest way to a square";
            checker.fail(Code::ConflictingOptions.at(checker.options.span_of(&CLOSED), message).hint("keep one"))
        }
        Some(to) => Figure::still(
            picture(Role::Knight, |words| distances(from, to, words)),
            Content::Distance(Distance { from, to }),
        ),
        None => {
            let route = Route::tour(from, wants_closed);
            Figure::still(
                picture(Role::Knight, |words| route.as_example(words)),
                Content::Tour(Tour { route, wants_closed }),
            )
        }
    }
}
