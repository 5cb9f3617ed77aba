//! Moves that a game's comment names in passing, with no backticks: "Here 12...e5 was better".

use shakmaty::Color;

use super::{Line, Node, inline_moves::moment_of};
use crate::{
    chess::{Position, letters::Letters},
    formats::pgn::{self, Ply, ReadOptions},
    text::Excerpt,
};

/// More than a number and a move need, so that a long comment is not scanned again from each digit.
const HEAD: usize = 24;

/// Splits `words` into prose and lines. A line starts from one of `here`, or where the line before it ended, and stays
/// prose unless exactly one of those fits.
pub fn split(words: &str, here: &[Position], notation: Letters, orientation: Color) -> Vec<Node> {
    let prose = |text: &str| {
        let mut run = Excerpt::default();
        run.push(text, 0..text.len());
        Node::Prose(run, Vec::new())
    };
    let (mut nodes, mut done, mut onward) = (Vec::new(), 0, None);
    for (at, _) in words.match_indices(|c: char| c.is_ascii_digit()) {
        let (before, rest) = words.split_at(at);
        if at < done || before.ends_with(|c: char| c.is_alphanumeric() || c == '.') {
            continue;
        }
        let Some(moment) = moment_of(&rest[..rest.floor_char_boundary(HEAD)]) else { continue };
        let starts =
            here.iter().chain(&onward).filter(|start: &&Position| (start.move_number(), start.turn()) == moment);
        let mut readings: Vec<_> = starts.map(|start| (start, legal_prefix(rest, start, notation))).collect();
        readings.retain(|(_, plies)| !plies.is_empty());
        readings.dedup_by_key(|(start, _)| start.setup());
        let [(start, plies)] = &readings[..] else { continue };
        let line = Line::new(rest, start, plies, orientation);
        let length = line.steps.last().map_or(0, |step| step.span.end);
        onward = Some(line.end.position.clone());
        nodes.extend([prose(&words[done..at]), Node::Moves(rest[..length].to_owned(), Box::new(line))]);
        done = at + length;
    }
    nodes.push(prose(&words[done..]));
    nodes
}

/// The moves with which `text` begins, for as long as they are legal and White's are numbered.
fn legal_prefix(text: &str, start: &Position, notation: Letters) -> Vec<Ply> {
    let options = ReadOptions { notation, ..ReadOptions::default() };
    let (mut plies, mut position, mut rest) = (Vec::new(), start.clone(), text);
    loop {
        let number = rest.strip_prefix(&position.move_number().to_string()).filter(|dots| dots.starts_with(['.', '…']));
        if number.is_none() && position.turn().is_white() {
            return plies;
        }
        rest = number.map_or(rest, |dots| dots.trim_start_matches(['.', '…', ' ']));
        let word = rest.split(|c: char| c.is_whitespace() || "!?,.;:()".contains(c)).next().unwrap_or_default();
        let (at, mut faults) = (text.len() - rest.len(), Vec::new());
        let read = pgn::read_move(&position, word, at..at + word.len(), None, &options, &mut faults);
        let Some(ply) = read.ok().filter(|_| faults.is_empty()) else { return plies };
        position = ply.after(&position);
        plies.push(ply);
        let Some(next) = rest[word.len()..].trim_start_matches(['!', '?']).strip_prefix(' ') else { return plies };
        rest = next;
    }
}
