//! Blocks on paper: numbered diagrams, games in full, and exercises whose solutions go to the back.

use serde_json::{Value, json};
use tera::{Context, TeraResult};

use crate::{
    lesson::blocks::{Block, Content, Figure},
    outputs::html::{
        Style,
        blocks::{marked_up, view_of, worded},
        inline::{Place, Words},
        pages::Site,
    },
};

/// This many exercises in a row are set as a worksheet, across both columns.
const WORKSHEET: usize = 4;

pub struct Figures<'a> {
    site: &'a Site<'a>,
    place: Place<'a>,
    /// For each exercise so far, its number and solution, unless that is not to be printed.
    pub solutions: Vec<Option<Value>>,
}

fn is_exercise(content: &Content) -> bool {
    match content {
        Content::Puzzle(puzzle) => !puzzle.solution.line.is_empty(),
        _ => matches!(content, Content::Practice(_) | Content::Quiz(_) | Content::Guess(_)),
    }
}

impl<'a> Figures<'a> {
    pub fn new(site: &'a Site<'a>, place: Place<'a>) -> Self {
        Figures { site, place, solutions: Vec::new() }
    }

    /// Blocks with no text between them.
    pub fn render<'b>(&mut self, blocks: impl Iterator<Item = &'b Block>, is_homework: bool) -> TeraResult<String> {
        let figures: Vec<_> =
            blocks.flat_map(|block| (0..block.figures.len()).map(move |index| (block, index))).collect();
        let is_set = |&(block, index): &(&Block, usize)| is_exercise(&block.figures[index].content);
        let mut html = String::new();
        for run in figures.chunk_by(|a, b| is_set(a) && is_set(b)) {
            let each = run.iter().map(|&(block, index)| self.figure(block, index, is_homework));
            let each = each.collect::<TeraResult<String>>()?;
            html += &if run.len() < WORKSHEET { each } else { format!("<div class=\"worksheet\">{each}</div>") };
        }
        Ok(html)
    }

    fn figure(&mut self, block: &Block, index: usize, is_homework: bool) -> TeraResult<String> {
        let Figure { picture, end, content } = &block.figures[index];
        let words = Words { passages: Some(&block.passages), figure: index, place: self.place };
        let (style, view) = (&Style { words, ..self.site.style }, view_of(content));
        let mut variables = view.variables(picture, style)?;
        let mut context = Context::new();
        context.insert_value("caption", worded(if index == 0 { &block.caption } else { "" }, style));
        context.insert("kind", block.kind.name);
        context.insert("is_set", &(block.figures.len() > 1));
        context.insert("board", &view.svg(picture, style));
        let template = match content {
            _ if is_exercise(content) => {
                let number = self.solutions.len() + 1;
                // The book is as public as the homework's own page.
                let solution = json!({ "number": number, "html": variables["solution"].take() });
                self.solutions.push(Some(solution).filter(|_| !is_homework));
                context.insert("number", &number);
                "exercise"
            }
            Content::Game(replay) => {
                let ends_with_diagram = replay.game.line.last().is_some_and(|ply| ply.notes.after.diagram);
                context.insert("first_board", &replay.opening.inline_svg(style.strings));
                context.insert("last_board", &(!ends_with_diagram).then(|| end.inline_svg(style.strings)));
                "game"
            }
            Content::Drill(_) => "drill",
            Content::Play(_) => return Ok(String::new()),
            _ => "diagram",
        };
        context.insert_value("block", marked_up(&variables, style));
        style.tera.render(&format!("book/{template}.html"), &context)
    }
}
