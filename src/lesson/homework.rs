//! What a homework page sets.

use rustc_hash::FxHashSet;

use super::{
    Lesson,
    blocks::{Block, Content, Figure},
    markdown::Node,
};
use crate::{
    findings::{Code, Fault},
    inputs::outline::Page,
    queries::disk::fingerprint,
    text::Span,
};

const NAME_LENGTH: usize = 12;

/// A figure as homework.
pub struct Assignment {
    /// Changes whenever an answer that was handed in would no longer mean the same.
    pub mark: String,
    /// One for each question in it.
    pub points: usize,
}

/// Names the homework page at `url` in codes and in the pupil's browser.
pub fn sheet_of(url: &str) -> String {
    fingerprint(url)[..NAME_LENGTH].to_owned()
}

/// Makes homework of the page's exercises, if its front matter says so.
pub(super) fn set(page: &Page, nodes: &mut [(Node, Span)], faults: &mut Vec<Fault>) {
    if !page.front_matter.is_homework {
        return;
    }
    let mut is_empty = true;
    for (node, _) in nodes {
        if let Node::Block(block) = node
            && block.figures.iter().any(|figure| figure.assignment().is_some())
        {
            block.sheet = Some(sheet_of(&page.url));
            is_empty = false;
        }
    }
    // A block with an error may have been meant as the exercise.
    if is_empty && !faults.iter().any(Fault::is_error) {
        const KEY: &str = "homework";
        let at =
            page.source.text[..page.body_start].to_ascii_lowercase().find(&format!("\n{KEY}")).map_or(0, |at| at + 1);
        let fault = Code::EmptyHomework.at(at..at + KEY.len(), "this homework has nothing to hand in");
        faults.push(
            fault.hint(
                "add a `puzzle`, `practice`, `quiz` or `game` with `guess`; a chapter's lessons each need the key",
            ),
        );
    }
}

impl Figure {
    /// `None` for what has no first attempt to mark.
    pub fn assignment(&self) -> Option<Assignment> {
        let (points, order) = match &self.content {
            Content::Puzzle(_) | Content::Practice(_) => (1, Vec::new()),
            // Codes name choices by their places.
            Content::Quiz(quiz) => (1, quiz.choices().iter().map(|choice| choice.text.as_str()).collect()),
            Content::Guess(guess) => (guess.questions.len(), Vec::new()),
            _ => return None,
        };
        let mark = fingerprint(format!("{}\n{}", self.exercise()?.identity, order.join("\n")));
        Some(Assignment { mark: mark[..NAME_LENGTH].to_owned(), points })
    }
}

impl Lesson {
    pub fn is_homework(&self) -> bool {
        self.blocks().any(Block::is_homework)
    }

    /// In page order. An exercise that stands twice is set once.
    pub fn assignments(&self) -> impl Iterator<Item = (&Block, &Figure, Assignment)> {
        let mut seen = FxHashSet::default();
        let blocks = self.blocks().filter(|block| block.is_homework());
        let figures = blocks.flat_map(|block| block.figures.iter().map(move |figure| (block, figure)));
        figures
            .filter_map(|(block, figure)| Some((block, figure, figure.assignment()?)))
            .filter(move |(.., assignment)| seen.insert(assignment.mark.clone()))
    }
}

impl Block {
    /// Whether its answers are to be kept from the reader.
    pub fn is_homework(&self) -> bool {
        self.sheet.is_some()
    }
}
