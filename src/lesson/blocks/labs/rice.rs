use shakmaty::{Bitboard, Role};

use super::picture;
use crate::{
    drawing::marks::{Ink, Mark},
    labs::{
        Scene,
        rice::{GRAIN_RANGE, Rice, USUAL_GRAIN, grain_range_in_words},
    },
    lesson::blocks::{
        Checker, Content, Figure, Kind,
        values::{Form, Opt, Whole},
    },
};

pub const KIND: Kind =
    Kind { name: "rice", alias: None, options: &[&[&SQUARE, &GRAIN]], has_body: false, is_live: true, check };

const SQUARE: Opt<Whole> = Opt::new("square", Whole(1, 64), "the square shown at first");
const GRAIN: Opt<Form<()>> = Opt::new("grain", Form::described("a number of milligrams"), "the mass of one grain");

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let square = checker.options.get(&SQUARE).unwrap_or(64);
    let milligrams =
        |value: &str| value.trim_end_matches("mg").trim().parse().ok().filter(|mass| GRAIN_RANGE.contains(mass));
    let grain = checker.options.get_as(&GRAIN, grain_range_in_words, milligrams).unwrap_or(USUAL_GRAIN);
    let rice = Rice { square, grain };
    let marks = vec![Mark::Frame(rice.place(), Ink::Blue)];
    let board = picture(Role::Pawn, |words| Scene { pieces: Bitboard::EMPTY, marks, status: rice.status(words) });
    Figure::still(board, Content::Rice(rice))
}
