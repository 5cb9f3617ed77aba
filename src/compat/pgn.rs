//! PGN, in a tree that has no identities and no places for comments and glyphs.

use shakmaty::Move;

use super::diagnostic::{Fault, Span, with_faults};
pub use crate::formats::pgn::{MAX_NESTING, Outcome, Tag, is_board_field, move_label, write_tag};
use crate::{
    chess::{Position, fen::FenOptions, notation::Notation},
    drawing::marks::Mark,
    formats::pgn,
    text::squeezed,
};

/// Numeric annotation glyphs (`$1`) and their signs (`!`).
pub mod glyph {
    pub use crate::formats::pgn::glyph::{NOVELTY, judges_move, sign};
}

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct ReadOptions {
    pub notation: Notation,
    /// Where a game with no `FEN` tag starts.
    pub start: Position,
    /// The lesson's own moves, in which a false `+` or `#` is an error rather than a warning.
    pub is_own: bool,
}

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct Game {
    pub tags: Vec<Tag>,
    pub start: Position,
    /// The comment before the first move.
    pub intro: Note,
    pub line: Vec<Ply>,
    pub outcome: Outcome,
    /// The game's first token.
    pub span: Span,
    /// False if a fault cut the game short.
    pub is_whole: bool,
}

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct Ply {
    /// `None` is a null move.
    pub played: Option<Move>,
    /// In English, with a true `+` or `#`.
    pub san: String,
    pub glyphs: Vec<u8>,
    /// A comment that leads up to the move.
    pub before: String,
    pub note: Note,
    /// Lines played in place of this move.
    pub variations: Vec<Vec<Ply>>,
    pub span: Span,
}

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct Note {
    pub text: String,
    pub marks: Vec<Mark>,
    /// `[#]`: print the position here.
    pub diagram: bool,
}

impl ReadOptions {
    fn present(&self) -> pgn::ReadOptions {
        pgn::ReadOptions {
            notation: self.notation.into(),
            start: self.start.clone(),
            is_own: self.is_own,
            ..Default::default()
        }
    }
}

impl Game {
    pub(super) fn of(game: &pgn::Game) -> Self {
        let pgn::Game { tags, start, intro, line, outcome, span, is_whole, .. } = game;
        Game {
            tags: tags.clone(),
            start: start.clone(),
            intro: Note::of(intro),
            line: Ply::all_of(line),
            outcome: *outcome,
            span: span.clone(),
            is_whole: *is_whole,
        }
    }

    /// Enough to ask about its tags.
    pub(super) fn header(&self) -> pgn::Game {
        pgn::Game { tags: self.tags.clone(), ..Default::default() }
    }

    /// A tag's value, unless it is empty or a placeholder such as `?`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        pgn::Tag::value_in(&self.tags, name)
    }

    pub fn is_gamebook(&self) -> bool {
        self.header().is_gamebook()
    }

    pub fn orientation(&self) -> Option<shakmaty::Color> {
        self.header().orientation()
    }
}

impl Ply {
    fn of(ply: &pgn::Ply) -> Self {
        Ply {
            played: ply.played,
            san: ply.san.to_string(),
            glyphs: ply.notes.glyphs.iter().map(|glyph| glyph.number).collect(),
            before: squeezed(&ply.notes.before.text),
            note: Note::of(&ply.notes.after),
            variations: ply.variations.iter().map(|line| Ply::all_of(line)).collect(),
            span: ply.span.clone(),
        }
    }

    pub(super) fn all_of(line: &[pgn::Ply]) -> Vec<Self> {
        line.iter().map(Ply::of).collect()
    }

    /// Without its variations.
    fn present(&self) -> pgn::Ply {
        let mut ply = pgn::Ply {
            played: self.played,
            san: self.san.as_str().into(),
            span: self.span.clone(),
            ..Default::default()
        };
        ply.notes.glyphs = self.glyphs.iter().map(|&number| pgn::Glyph { number, span: self.span.clone() }).collect();
        ply.notes.before.text.clone_from(&self.before);
        ply.notes.after = self.note.present();
        ply
    }

    fn present_line(line: &[Ply]) -> Vec<pgn::Ply> {
        let whole = |ply: &Ply| pgn::Ply {
            variations: ply.variations.iter().map(|line| Ply::present_line(line)).collect(),
            ..ply.present()
        };
        line.iter().map(whole).collect()
    }

    pub fn new(position: &Position, m: Move) -> Self {
        Ply::of(&pgn::Ply::new(position, m))
    }

    pub fn series(start: &Position, moves: &[Move]) -> Vec<Ply> {
        Ply::all_of(&pgn::Ply::series(start, moves))
    }

    pub fn after(&self, before: &Position) -> Position {
        pgn::Ply { played: self.played, ..Default::default() }.after(before)
    }

    pub fn is_marked_bad(&self) -> bool {
        self.present().is_marked_bad()
    }
}

impl Note {
    fn of(note: &pgn::Note) -> Self {
        Note { text: squeezed(&note.text), marks: note.marks.clone(), diagram: note.diagram }
    }

    fn present(&self) -> pgn::Note {
        pgn::Note { text: self.text.clone(), marks: self.marks.clone(), diagram: self.diagram, ..Default::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.present().is_empty()
    }

    pub fn append(&mut self, other: Note) {
        let mut joined = self.present();
        joined.append(other.present());
        *self = Note::of(&joined);
    }
}

#[deprecated = "use `Project`"]
pub fn read(text: &str, options: &ReadOptions, faults: &mut Vec<Fault>) -> Vec<Game> {
    with_faults(faults, |faults| pgn::read(text, &options.present(), faults)).iter().map(Game::of).collect()
}

#[deprecated = "use `Project`"]
pub fn read_line(text: &str, options: &ReadOptions, faults: &mut Vec<Fault>) -> Option<Game> {
    with_faults(faults, |faults| pgn::read_line(text, &options.present(), faults)).as_ref().map(Game::of)
}

#[deprecated = "use `Project`"]
pub fn read_fen(text: &str, span: Span, options: FenOptions, faults: &mut Vec<Fault>) -> Option<Position> {
    with_faults(faults, |faults| pgn::read_fen(text, span, options, faults))
}

#[deprecated = "use `Project`"]
pub fn read_move(
    position: &Position,
    word: &str,
    span: Span,
    options: &ReadOptions,
    faults: &mut Vec<Fault>,
) -> Result<Ply, Fault> {
    let ply = with_faults(faults, |faults| pgn::read_move(position, word, span, None, &options.present(), faults));
    Ok(Ply::of(&ply.map_err(Fault::of)?))
}

#[deprecated = "use `Project`"]
pub fn end_of(start: &Position, line: &[Ply]) -> Position {
    pgn::end_of(start, &Ply::present_line(line))
}

/// Visits every ply, in variations too, with the position before it.
#[deprecated = "use `Project`"]
pub fn walk(start: &Position, line: &[Ply], visit: &mut impl FnMut(&Position, &Ply)) {
    // The plies are the caller's own, and both trees are walked in the order of the text.
    let mut pending: Vec<&Ply> = line.iter().rev().collect();
    pgn::walk(start, &Ply::present_line(line), &mut |position, _| {
        let Some(ply) = pending.pop() else { return };
        pending.extend(ply.variations.iter().flatten().rev());
        visit(position, ply);
    });
}

#[deprecated = "use `Project`"]
pub fn write_game(game: &Game) -> String {
    let (start, intro, line) = (game.start.clone(), game.intro.present(), Ply::present_line(&game.line));
    pgn::write_game(&pgn::Game { start, intro, line, outcome: game.outcome, ..game.header() })
}

#[deprecated = "use `Project`"]
pub fn write_moves(start: &Position, intro: &Note, line: &[Ply], ending: &str) -> String {
    pgn::write_moves(start, &intro.present(), &Ply::present_line(line), ending)
}
