use shakmaty::{Color, Position};

use super::{
    Checker, Content, Figure, Kind,
    board::{BOARD_OPTIONS, FEN, ORIENTATION},
    values::{Form, OneOf, Opt, SIDES},
};
use crate::{
    chess::engine,
    findings::{Code, list_of},
};

pub const KIND: Kind = Kind {
    name: "play",
    alias: None,
    options: &[BOARD_OPTIONS, &[&ENGINE, &LEVEL, &SIDE]],
    has_body: false,
    is_live: true,
    check,
};

const ENGINE: Opt<Form<Engine>> = Opt::new(
    "engine",
    Form::new("`builtin` or `stockfish`", Engine::read).with_words(&["builtin", "stockfish"]),
    "the engines on offer",
);
const LEVEL: Opt<Form<()>> = Opt::new(
    "level",
    Form::described("a number or the name of a level").with_words(&STOCKFISH_LEVELS),
    "how strongly the engine plays",
);
const SIDE: Opt<OneOf<Option<Color>>> = Opt::new("side", SIDES, "the reader's colour");

const BUILT_IN_LEVELS: [&str; engine::LEVELS as usize] = ["beginner", "easy", "medium", "hard"];
const STOCKFISH_LEVELS: [&str; 6] = ["beginner", "easy", "medium", "hard", "expert", "maximum"];

#[derive(Clone, Copy, PartialEq)]
pub enum Engine {
    BuiltIn,
    Stockfish,
}

impl Engine {
    fn read(word: &str) -> Option<Self> {
        [Engine::BuiltIn, Engine::Stockfish].into_iter().find(|engine| engine.name() == word.replace('-', ""))
    }

    pub fn name(self) -> &'static str {
        match self {
            Engine::BuiltIn => "builtin",
            Engine::Stockfish => "stockfish",
        }
    }

    pub fn levels(self) -> &'static [&'static str] {
        match self {
            Engine::BuiltIn => &BUILT_IN_LEVELS,
            Engine::Stockfish => &STOCKFISH_LEVELS,
        }
    }
}

pub struct Play {
    /// An engine and its level from 1, or else a friend.
    pub opponent: Option<(Engine, usize)>,
    pub side: Color,
    pub offers_stockfish: bool,
}

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let engines = checker.options.each(&ENGINE);
    let engine = engines.first().copied().unwrap_or(Engine::BuiltIn);
    let (levels, default_level) = (engine.levels(), if engine == Engine::BuiltIn { 1 } else { 3 });
    let wanted = || format!("1 to {}, or {}", levels.len(), list_of(levels, "or"));
    let level = checker.options.get_as(&LEVEL, wanted, |value| {
        (1..=levels.len()).find(|&level| value == levels[level - 1] || value == level.to_string())
    });
    let side = checker.options.get(&SIDE);
    let mut picture = checker.board()?;
    if checker.standard(&picture.position, "a game")?.is_game_over() {
        return checker
            .fail(Code::NoMoves.at(checker.options.span_of(&FEN), "the game is already over in this position"));
    }
    let play = Play {
        opponent: (side != Some(None)).then_some((engine, level.unwrap_or(default_level))),
        side: side.flatten().unwrap_or(picture.position.turn()),
        offers_stockfish: engines.contains(&Engine::Stockfish),
    };
    if !checker.options.has(&ORIENTATION) {
        picture.orientation = play.side;
    }
    Figure::still(picture, Content::Play(play))
}
