use crate::{
    chess::Position,
    drawing::Picture,
    labs::shannon::{Estimate, MAX_BRANCHING, MAX_PLIES},
    lesson::blocks::{
        Checker, Content, Figure, Kind,
        values::{Opt, Whole},
    },
};

pub const KIND: Kind =
    Kind { name: "shannon", alias: None, options: &[&[&BRANCHING, &PLIES]], has_body: false, is_live: true, check };

const BRANCHING: Opt<Whole> = Opt::new("branching", Whole(2, MAX_BRANCHING), "the choices at each turn");
const PLIES: Opt<Whole> = Opt::new("plies", Whole(2, MAX_PLIES), "the length of a game");

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let branching = checker.options.get(&BRANCHING).unwrap_or(Estimate::SHANNON.branching);
    let plies = checker.options.get(&PLIES).unwrap_or(Estimate::SHANNON.plies);
    Figure::still(Picture::new(Position::default()), Content::Shannon(Estimate { branching, plies }))
}
