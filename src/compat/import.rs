//! Turns PGN, Lichess studies and puzzle CSV into Markdown lessons.

use shakmaty::Color;

use super::{diagnostic::Diagnostic, puzzle_csv::Filter};
pub use crate::commands::import::{Neighbours, NewFile};
use crate::{chess::notation::Notation, commands::import, text::Source};

#[derive(Debug, Clone, Default)]
#[deprecated = "run `tabiya import`"]
pub struct Options {
    /// The piece letters of the files, which the lessons keep.
    pub notation: Notation,
    /// For games whose file does not say.
    pub orientation: Option<Color>,
    /// Whether PGN games are puzzles.
    pub as_puzzles: bool,
    pub filter: Filter,
    /// The most games and puzzles to take, from all files together.
    pub limit: Option<usize>,
}

#[derive(Default)]
#[deprecated = "run `tabiya import`"]
pub struct Import {
    inner: import::Import,
    pub games: usize,
    pub puzzles: usize,
    pub diagnostics: Vec<Diagnostic>,
}

impl Import {
    pub fn read(files: &[Source], options: &Options) -> Self {
        let Options { notation, orientation, as_puzzles, filter, limit } = options.clone();
        let mut inner = import::Import::read(
            files,
            &import::Options {
                notation: notation.into(),
                orientation,
                as_puzzles,
                filter,
                limit,
                ..Default::default()
            },
        );
        let diagnostics = inner.findings.drain(..).map(Diagnostic::of).collect();
        Import { games: inner.games, puzzles: inner.puzzles, diagnostics, inner }
    }

    pub fn lessons(&self) -> usize {
        self.inner.lessons()
    }

    pub fn into_files(self, folder_name: &str, neighbours: &Neighbours) -> Vec<NewFile> {
        self.inner.into_files(folder_name, neighbours)
    }
}
