//! Fenced blocks. Each kind has a file that declares its options and checks it into typed [`Content`].

mod board;
mod checker;
mod claims;
pub mod cursor;
pub mod diagram;
pub mod drill;
pub mod explore;
pub mod game;
mod games;
pub mod guess;
pub mod labs;
mod options;
pub mod perft;
pub mod play;
pub mod practice;
pub mod puzzle;
pub mod quiz;
pub mod setup;
pub mod values;
pub mod wording;

pub use self::checker::{Ending, Endings, Surroundings};
use self::{checker::Checker, values::Declared};
use super::markdown::passages::Passages;
use crate::{
    chess::Position,
    drawing::Picture,
    formats::pgn::{Game, Ply},
    labs::{rice::Rice, shannon::Estimate},
};

pub struct Kind {
    pub name: &'static str,
    alias: Option<&'static str>,
    /// Besides those of [every block](checker::COMMON).
    options: &'static [&'static [&'static dyn Declared]],
    /// Whether anything may follow the options.
    has_body: bool,
    /// Whether it needs the widget.
    pub is_live: bool,
    check: fn(&mut Checker) -> Option<Vec<Figure>>,
}

const KINDS: &[&Kind] = &[
    &diagram::KIND,
    &game::KIND,
    &explore::KIND,
    &puzzle::KIND,
    &practice::KIND,
    &drill::KIND,
    &play::KIND,
    &quiz::KIND,
    &setup::KIND,
    &perft::KIND,
    &labs::tour::KIND,
    &labs::queens::KIND,
    &labs::rice::KIND,
    &labs::shannon::KIND,
];

impl Kind {
    pub fn named(name: &str) -> Option<&'static Kind> {
        KINDS.iter().copied().find(|kind| kind.names().any(|known| known.eq_ignore_ascii_case(name)))
    }

    pub fn all_names() -> impl Iterator<Item = &'static str> {
        KINDS.iter().flat_map(|kind| kind.names())
    }

    /// Whether lines such as `- [x] words` may stand among its options.
    fn has_items(&self) -> bool {
        self.name == quiz::KIND.name
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.name].into_iter().chain(self.alias)
    }

    pub(crate) fn options(&self) -> impl Iterator<Item = &'static dyn Declared> + use<> {
        self.options.iter().copied().chain([checker::COMMON]).flatten().copied()
    }
}

/// A block that passed its checks.
pub struct Block {
    pub kind: &'static Kind,
    pub id: Option<String>,
    pub caption: String,
    /// Its `moves`, which prose may refer to.
    pub prelude: Option<Box<Game>>,
    /// The homework that it is set in.
    pub sheet: Option<String>,
    /// If it has too many figures for one page: how the addresses of its numbered pages begin.
    pub paged_at: Option<String>,
    /// One, or one for each game or puzzle of a file. Never none.
    pub figures: Vec<Figure>,
    /// With `markdown`, until the page has made `passages` of it.
    pub wording: Option<Box<wording::Wording>>,
    pub passages: Passages,
}

pub struct Figure {
    /// The board as the page first shows it.
    pub picture: Picture,
    /// Where it ends: what `expect` tests and `from` goes on from.
    pub end: Picture,
    pub content: Content,
}

impl Figure {
    /// The figures of a block that has one, which ends where it starts.
    fn still(picture: Picture, content: Content) -> Option<Vec<Self>> {
        Some(vec![Figure { end: picture.clone(), picture, content }])
    }
}

/// What is particular to each kind of figure.
pub enum Content {
    Diagram(diagram::Diagram),
    Game(Box<game::Replay>),
    Explore(explore::Explore),
    Puzzle(Box<puzzle::Puzzle>),
    Practice(Box<practice::Practice>),
    Drill(Box<drill::Drill>),
    Play(play::Play),
    Quiz(quiz::Quiz),
    Guess(Box<guess::Guess>),
    SetUp(setup::SetUp),
    Perft(perft::Table),
    Tour(labs::tour::Tour),
    Distance(labs::tour::Distance),
    Queens(labs::queens::Queens),
    Rice(Rice),
    Shannon(Estimate),
}

impl Content {
    /// Moves that prose may refer to, and where they start.
    pub fn moves(&self) -> Option<(&Position, &[Ply])> {
        match self {
            Content::Game(replay) => Some((&replay.game.start, &replay.game.line)),
            Content::Drill(drill) => Some((&drill.first().start, &drill.first().line)),
            Content::Guess(guess) => Some((&guess.game.start, &guess.game.line)),
            Content::Puzzle(puzzle) => Some((&puzzle.start, &puzzle.solution.line)),
            Content::Practice(practice) => Some((&practice.start, &practice.line)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::KINDS;

    #[test]
    fn the_manual_names_every_option() {
        let manual = ["docs/blocks.md", "docs/labs.md"].map(|page| std::fs::read_to_string(page).unwrap()).concat();
        for option in KINDS.iter().flat_map(|kind| kind.options()) {
            assert!(manual.contains(&format!("`{}`", option.name())), "{}", option.name());
        }
    }
}
