//! Finds the lessons that an earlier import has already brought.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Import, trainer};
use crate::{formats::pgn::Game, text::Source};

/// A lesson's text after its front matter.
fn body_of(text: &str) -> &str {
    text.strip_prefix("---\n").and_then(|rest| rest.split_once("\n---\n")).map_or(text, |(_, body)| body).trim()
}

/// Its title without a count such as `(2)`, and its positions and moves: what survives a coach's rewording.
fn chess_of(text: &str) -> Option<String> {
    let title = text.lines().find_map(|line| line.strip_prefix("title:"))?.trim().trim_matches('"');
    let count = title
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
        .filter(|(_, count)| count.parse::<u16>().is_ok());
    let words: Vec<&str> = blocks_in(text).flat_map(chess_words).collect();
    (!words.is_empty()).then(|| format!("{}\n{}", count.map_or(title, |(plain, _)| plain), words.join(" ")))
}

fn blocks_in(text: &str) -> impl Iterator<Item = &str> {
    text.split("\n```").skip(1).step_by(2)
}

fn chess_words(block: &str) -> impl Iterator<Item = &str> {
    let uncommented = block.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    let is_chess = |line: &&str| {
        !line.contains([':', '[']) || ["fen:", "moves:", "side:", "[FEN"].iter().any(|key| line.starts_with(key))
    };
    let lines = uncommented.flat_map(str::lines).filter(is_chess);
    lines.flat_map(|line| line.split([' ', '(', ')'])).filter(|word| word.contains(char::is_alphabetic))
}

/// The position and moves of each puzzle of a lesson's trainers.
fn puzzles_in(text: &str) -> impl Iterator<Item = Vec<&str>> {
    let trainers = blocks_in(text).filter(|block| block.starts_with("puzzle"));
    trainers.flat_map(|block| block.split("[FEN").skip(1)).map(|puzzle| chess_words(puzzle).collect())
}

impl Import {
    /// Trainers break at other places when the filters change, so their puzzles are known one by one.
    fn drop_known_puzzles<'a>(&mut self, present: &'a [Source]) -> Vec<&'a str> {
        let in_file = |file: &'a Source| puzzles_in(&file.text).map(|puzzle| (puzzle.join(" "), &*file.name));
        let known: FxHashMap<String, &str> = present.iter().flat_map(in_file).collect();
        let mut homes = Vec::new();
        for chapter in self.chapters.iter_mut().filter(|_| !known.is_empty()) {
            let Some((puzzles, notation)) = chapter.puzzles.take() else { continue };
            let home_of = |puzzle: &Game| {
                let alone = trainer::lessons("", std::slice::from_ref(puzzle), 0, notation).remove(0).markdown();
                puzzles_in(&alone).next().and_then(|words| known.get(&words.join(" ")).copied())
            };
            let before = homes.len();
            let fresh: Vec<Game> =
                puzzles.into_iter().filter(|puzzle| home_of(puzzle).map(|home| homes.push(home)).is_none()).collect();
            chapter.lessons = trainer::lessons(&chapter.title, &fresh, homes.len() - before, notation);
        }
        homes.sort_unstable();
        homes.dedup();
        homes
    }

    /// Drops each lesson that one of `present` repeats, and returns the names of those files.
    pub fn drop_repeats<'a>(&mut self, present: &'a [Source]) -> Vec<&'a str> {
        let by_body: FxHashMap<_, _> = present.iter().map(|file| (body_of(&file.text), &*file.name)).collect();
        let by_chess: FxHashMap<_, _> =
            present.iter().filter_map(|file| Some((chess_of(&file.text)?, &*file.name))).collect();
        // A lesson that was rewritten beyond recognition is still known by its name, among others of its chapter.
        let (mut twins, mut seen) = (self.drop_known_puzzles(present), FxHashSet::default());
        for chapter in &mut self.chapters {
            let twin_of = |text: &str| by_body.get(body_of(text)).or_else(|| by_chess.get(&chess_of(text)?)).copied();
            let found: Vec<Option<&str>> = chapter.lessons.iter().map(|lesson| twin_of(&lesson.markdown())).collect();
            let is_known = found.iter().flatten().count() * 2 > found.len();
            seen.extend(found.iter().flatten().copied());
            let mut found = found.into_iter();
            chapter.lessons.retain(|lesson| {
                let ending = format!("-{}.md", super::layout::slug_of(&lesson.title));
                let mut names = present.iter().map(|file| &*file.name).filter(|name| is_known && !seen.contains(name));
                let twin = found.next().flatten().or_else(|| names.find(|name| name.ends_with(&ending)));
                twins.extend(twin);
                twin.is_none()
            });
        }
        self.chapters.retain(|chapter| !chapter.lessons.is_empty());
        twins
    }
}
