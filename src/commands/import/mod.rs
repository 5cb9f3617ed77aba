//! Turns PGN, Lichess studies and puzzle CSV into Markdown lessons. Nothing here touches the disk.

mod block;
mod drill;
mod layout;
mod lesson;
mod markdown;
mod trainer;

use shakmaty::Color;

use self::lesson::Lesson;
use crate::{
    chess::notation::Notation,
    findings::{Code, Fault, Finding, brief},
    formats::{
        Puzzle,
        pgn::{self, Game, ReadOptions, Tag},
        puzzle_csv::{self, Filter, themes},
    },
    text::Source,
};

pub use layout::{Neighbours, NewFile};

#[derive(Debug, Clone, Default)]
pub struct Options {
    /// The piece letters of the files, which the lessons keep.
    pub notation: Notation,
    /// For games whose file does not say.
    pub orientation: Option<Color>,
    /// Whether PGN games are puzzles.
    pub as_puzzles: bool,
    /// The side whose repertoire each study or file is.
    pub drill: Option<Color>,
    pub filter: Filter,
    /// The most games and puzzles to take, from all files together.
    pub limit: Option<usize>,
}

impl Options {
    fn for_reading(&self) -> ReadOptions {
        ReadOptions { notation: self.notation, is_set_by_flags: true, ..ReadOptions::default() }
    }
}

/// One study, or else one file.
struct Chapter {
    title: String,
    lessons: Vec<Lesson>,
}

#[derive(Default)]
pub struct Import {
    chapters: Vec<Chapter>,
    pub games: usize,
    pub puzzles: usize,
    pub findings: Vec<Finding>,
}

impl Import {
    pub fn read(files: &[Source], options: &Options) -> Self {
        let mut import = Import::default();
        for file in files {
            let mut faults = Vec::new();
            import.add(file, options, &mut faults);
            import.findings.extend(file.place_all(faults));
        }
        import
    }

    pub fn lessons(&self) -> usize {
        self.chapters.iter().map(|chapter| chapter.lessons.len()).sum()
    }

    fn add(&mut self, file: &Source, options: &Options, faults: &mut Vec<Fault>) {
        let room = options.limit.map_or(usize::MAX, |limit| limit - self.games - self.puzzles);
        let is_table = puzzle_csv::is_table(file);
        let mut games = match is_table {
            true => puzzle_csv::read(&file.text, &options.for_reading(), &options.filter, room, faults)
                .into_iter()
                .map(Puzzle::into_pgn)
                .collect(),
            false => read_pgn(&file.text, options, room, faults),
        };
        games.retain(|game| game.is_whole);

        let name = markdown::title_from_file_name(&file.name);
        if is_table || options.as_puzzles {
            games.retain(|game| trainer::accepts(game, faults));
            self.puzzles += games.len();
            let title = match &options.filter.themes[..] {
                [theme] if is_table => themes::readable(theme),
                _ => name,
            };
            let lessons = trainer::lessons(&title, &games, options.notation);
            return self.add_chapter(title, lessons);
        }
        for study in games.chunk_by(|a, b| lesson::study_name(a) == lesson::study_name(b)) {
            if let Some(side) = options.drill {
                self.add_drill(lesson::study_name(&study[0]).unwrap_or(&name), study, side, options, faults);
                continue;
            }
            let lessons: Vec<Lesson> =
                study.iter().filter_map(|game| Lesson::of(game, &name, options.notation, faults)).collect();
            let puzzles = lessons.iter().filter(|lesson| lesson.is_puzzle).count();
            self.puzzles += puzzles;
            self.games += lessons.len() - puzzles;
            self.add_chapter(lesson::study_name(&study[0]).unwrap_or(&name).to_owned(), lessons);
        }
    }

    fn add_drill(&mut self, title: &str, games: &[Game], side: Color, options: &Options, faults: &mut Vec<Fault>) {
        if drill::positions(games, side) == 0 {
            let message = format!("`{}` has no move for {side} to learn, and is left out", brief(title));
            return faults.push(Code::LeftOut.at(games[0].span.clone(), message));
        }
        self.games += games.len();
        self.add_chapter(title.to_owned(), vec![drill::lesson(title, games, side, options.notation)]);
    }

    fn add_chapter(&mut self, title: String, lessons: Vec<Lesson>) {
        self.chapters.extend((!lessons.is_empty()).then_some(Chapter { title, lessons }));
    }
}

fn read_pgn(text: &str, options: &Options, room: usize, faults: &mut Vec<Fault>) -> Vec<Game> {
    let mut games = pgn::read(text, &options.for_reading(), faults);
    if games.is_empty() {
        faults.push(Code::NoMoves.at(0..0, "this file holds no game"));
    }
    if let Some(first_left_out) = games.get(room) {
        faults.retain(|fault| fault.span.start < first_left_out.span.start);
    }
    games.truncate(room);
    for game in games.iter_mut().filter(|game| game.orientation().is_none()) {
        let tag = |side: Color| Tag { name: "Orientation".into(), value: side.to_string(), span: game.span.clone() };
        game.tags.splice(..0, options.orientation.map(tag));
    }
    games
}
