//! Puts a checked block through its template in `templates/blocks/`.

mod drill;
mod explore;
mod game;
mod guess;
mod labs;
mod perft;
mod play;
mod practice;
mod puzzle;
mod quiz;
mod setup;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};
use tera::{Context, TeraResult};

use super::{
    Style,
    homework::seal,
    inline::{Place, Words},
    sets,
};
use crate::{
    drawing::{Picture, marks::Mark},
    lesson::{
        blocks::{
            Block, Content, Kind,
            diagram::{self, Diagram},
            wording::SENTENCES,
        },
        markdown::without_markup,
    },
    text::curly_quotes,
};

/// What one kind of content gives its template.
pub trait View {
    /// The template's `block` variable.
    fn variables(&self, picture: &Picture, style: &Style) -> TeraResult<Value>;

    /// What goes in the figure's `.board` box.
    fn svg(&self, picture: &Picture, style: &Style) -> String {
        picture.inline_svg(style.strings)
    }

    /// Its template's name, if that is not its block's.
    fn template(&self) -> Option<&'static str> {
        None
    }
}

pub fn view_of(content: &Content) -> &dyn View {
    match content {
        Content::Diagram(diagram) => diagram,
        Content::Game(replay) => &**replay,
        Content::Explore(explore) => explore,
        Content::Puzzle(puzzle) => &**puzzle,
        Content::Practice(practice) => &**practice,
        Content::Drill(drill) => &**drill,
        Content::Play(play) => play,
        Content::Quiz(quiz) => quiz,
        Content::Guess(guess) => &**guess,
        Content::SetUp(steps) => steps,
        Content::Perft(table) => table,
        Content::Tour(tour) => tour,
        Content::Distance(distance) => distance,
        Content::Queens(queens) => queens,
        Content::Rice(rice) => rice,
        Content::Shannon(estimate) => estimate,
    }
}

impl View for Diagram {
    fn variables(&self, _: &Picture, _: &Style) -> TeraResult<Value> {
        Ok(json!({ "reach": self.reach }))
    }
}

pub struct Rendered {
    pub html: String,
    /// The solution of each puzzle, for the end of a printed page.
    pub solutions: Vec<String>,
}

/// The template's `figure` variable.
#[derive(Serialize)]
struct Frame<'a> {
    kind: &'a str,
    id: Option<&'a str>,
    caption: &'a str,
    fen: String,
    orientation: char,
    marks: String,
    last_move: Option<String>,
    check: Option<String>,
    plain: bool,
    turned: bool,
    svg: String,
}

/// One game of a library, or one puzzle of a trainer.
#[derive(Serialize)]
struct Member<'a> {
    html: &'a str,
    title: &'a str,
    event: &'a str,
    theme: &'a str,
    index: usize,
}

/// The members of a set that share a theme.
#[derive(Serialize)]
struct Theme {
    name: String,
    indices: Vec<usize>,
}

pub fn render(block: &Block, style: &Style, place: Place) -> TeraResult<Rendered> {
    render_page(block, 1, style, place)
}

/// Only a large set has more than one.
pub fn render_page(block: &Block, number: usize, style: &Style, place: Place) -> TeraResult<Rendered> {
    let range = block.figures_on(number);
    let style = &Style { words: Words { passages: Some(&block.passages), figure: range.start, place }, ..*style };
    let figures =
        block.figures[range.clone()].iter().map(|figure| (&figure.picture, view_of(&figure.content))).collect();
    let identities = block.figures[range].iter().map(|figure| Some(figure.exercise()?.identity.to_string())).collect();
    let (id, caption, homework) = (block.id.as_deref(), &block.caption, seal::labels(block));
    let paging = sets::variables(block, number, place.url, style.strings);
    let shown = Shown { kind: block.kind, id, caption, figures, identities, homework, paging };
    // Until the analysis has written its solution, a puzzle is only a position.
    if matches!(&block.figures[0].content, Content::Puzzle(puzzle) if puzzle.solution.line.is_empty()) {
        let figures = vec![(&block.figures[0].picture, &Diagram { reach: None } as &dyn View)];
        return Shown { kind: &diagram::KIND, figures, identities: vec![None], paging: None, ..shown }.render(style);
    }
    shown.render(style)
}

/// A block as its templates see it.
pub struct Shown<'a> {
    pub kind: &'a Kind,
    pub id: Option<&'a str>,
    pub caption: &'a str,
    pub figures: Vec<(&'a Picture, &'a dyn View)>,
    /// For each figure, if it is an exercise.
    pub identities: Vec<Option<String>>,
    /// Each figure's `data-homework`, if the block is homework.
    pub homework: Vec<Option<String>>,
    /// If these are only one page of the block's figures.
    pub paging: Option<Value>,
}

impl Shown<'_> {
    pub fn render(&self, style: &Style) -> TeraResult<Rendered> {
        let is_set = self.figures.len() > 1 || self.paging.is_some();
        let (mut members, mut solutions) = (Vec::new(), Vec::new());
        let mut events = BTreeMap::new();
        // In the order they first appear.
        let (mut themes, mut places) = (Vec::new(), FxHashMap::default());
        for (index, &(picture, view)) in self.figures.iter().enumerate() {
            let style = &Style { words: Words { figure: style.words.figure + index, ..style.words }, ..*style };
            let mut variables = view.variables(picture, style)?;
            let homework = self.homework.get(index).and_then(Option::as_ref);
            if homework.is_some() {
                seal::seal(&mut variables);
            }
            let text = |name| variables.get(name).and_then(Value::as_str);
            solutions.extend(text("solution").filter(|_| homework.is_none()).map(str::to_owned));
            let mut context = Context::new();
            context.insert_value("figure", marked_up(&self.frame(picture, view.svg(picture, style), is_set), style));
            context.insert_value("block", marked_up(&variables, style));
            let mut html =
                style.tera.render(&format!("blocks/{}.html", view.template().unwrap_or(self.kind.name)), &context)?;
            // Not left to the templates, so that a site which has copied them keeps its pupils' progress.
            if let Some((identity, at)) = self.identities[index].as_ref().zip(html.find("data-tabiya=")) {
                let end = html[at..].find('>').map_or(at, |length| at + length);
                let homework = homework.map(|label| format!(" data-homework=\"{label}\"")).unwrap_or_default();
                html.insert_str(end, &format!(" data-exercise=\"{identity}\"{homework}"));
            }
            if !is_set {
                return Ok(Rendered { html, solutions });
            }

            let (title, theme) = (text("title").unwrap_or_default(), text("theme").unwrap_or_default());
            let title = &style.sentence(title).map_or_else(|| title.to_owned(), |_| without_markup(title));
            let event = text("event").unwrap_or_default();
            *events.entry(event.to_owned()).or_insert(0) += 1;
            let place = *places.entry(theme.to_owned()).or_insert(themes.len());
            if place == themes.len() {
                themes.push(Theme { name: theme.to_owned(), indices: Vec::new() });
            }
            themes[place].indices.push(index);
            // Converted one by one, so that a large set's HTML is never held twice.
            members.push(tera::Value::from_serializable(&Member { html: &html, title, event, theme, index }));
        }

        let mut context = Context::new();
        context.insert("id", &self.id);
        context.insert_value("caption", worded(self.caption, style));
        context.insert_value("members", members.into());
        context.insert("themes", &themes);
        // An event with one game here, such as "Immortal Game", is what that game is called.
        context.insert(
            "names",
            &events.iter().filter(|&(_, &games)| games == 1).map(|(event, _)| event).collect::<Vec<_>>(),
        );
        context.insert("paging", &self.paging);
        let name = if self.paging.is_some() { "paged" } else { self.kind.name };
        Ok(Rendered { html: style.tera.render(&format!("blocks/{name}-set.html"), &context)?, solutions })
    }

    fn frame(&self, picture: &Picture, svg: String, is_set: bool) -> Frame<'_> {
        Frame {
            kind: self.kind.name,
            id: self.id.filter(|_| !is_set),
            caption: if is_set { "" } else { self.caption },
            fen: picture.position.fen(),
            orientation: picture.orientation.char(),
            marks: Mark::list(&picture.marks),
            last_move: picture.last_move.map(|(from, to)| format!("{from}{to}")),
            check: picture.check().map(|king| king.to_string()),
            plain: picture.is_plain(),
            turned: picture.turned,
            svg,
        }
    }
}

/// A sentence of the author's: HTML if it is Markdown, and else plain text with typographic quotes.
pub(super) fn worded(text: &str, style: &Style) -> tera::Value {
    style.sentence(text).map_or_else(|| curly_quotes(text).into(), |html| tera::Value::safe_string(&html))
}

/// A template's variables with their sentences worded, so that a theme's own templates need no change for Markdown.
pub(super) fn marked_up(variables: &impl Serialize, style: &Style) -> tera::Value {
    let mut variables = tera::Value::from_serializable(variables).into_map().unwrap_or_default();
    for name in SENTENCES.into_iter().chain(["title", "intro"]).map(tera::value::Key::Str) {
        let sentence = variables.get(&name).and_then(tera::Value::as_str).filter(|text| !text.is_empty());
        if let Some(worded) = sentence.map(|text| worded(text, style)) {
            variables.insert(name, worded);
        }
    }
    variables.into()
}
