//! Fenced blocks, checked and rendered one at a time.

pub mod calculator;

use std::sync::Arc;

use serde_json::{Map, Value};
use tera::{Tera, TeraResult};

use self::calculator::Calculator;
use super::{
    diagnostic::{Diagnostic, Fault},
    pgn::{Game, Ply},
    site::{config::Config, load::SiteFolder, vendor::Package},
};
use crate::{
    chess::{Position, notation::Notation},
    drawing::Picture,
    inputs::files::PageFiles,
    lesson::{
        self,
        blocks::{self, Surroundings},
    },
    outputs::{
        self,
        html::{
            self,
            blocks::{Shown, View, view_of},
        },
    },
    pipeline,
    queries::Memory,
    text::{Source, Strings},
};
pub use crate::{
    lesson::blocks::{Ending, Endings, Kind},
    outputs::html::blocks::Rendered,
};

#[deprecated = "use `Project`"]
pub struct Style<'a> {
    pub tera: &'a Tera,
    pub strings: &'a Strings,
    /// The letters that moves are shown in.
    pub notation: Notation,
}

impl<'a> Style<'a> {
    fn of(&html::Style { tera, strings, notation, .. }: &html::Style<'a>) -> Self {
        Style { tera, strings, notation: Notation::nearest(notation) }
    }

    pub(super) fn present(&self) -> html::Style<'a> {
        html::Style {
            tera: self.tera,
            strings: self.strings,
            notation: self.notation.into(),
            words: Default::default(),
        }
    }
}

/// A block that passed its checks.
#[deprecated = "use `Project`"]
pub struct Block {
    pub kind: &'static Kind,
    pub id: Option<String>,
    pub caption: String,
    /// Its `moves`, which prose may refer to.
    pub prelude: Option<Game>,
    /// One, or one for each game or puzzle of a file. Never none.
    pub figures: Vec<Figure>,
}

#[deprecated = "use `Project`"]
pub struct Figure {
    /// The board as the page first shows it.
    pub picture: Picture,
    /// Where it ends: what `expect` tests and `from` goes on from.
    pub end: Picture,
    pub content: Box<dyn Content>,
}

/// What is particular to one kind of block.
#[deprecated = "use `Project`"]
pub trait Content: Send + Sync {
    /// The template's `block` variable.
    fn variables(&self, figure: &Figure, style: &Style) -> Value;

    /// What goes in the figure's `.board` box.
    fn svg(&self, figure: &Figure, style: &Style) -> String {
        figure.picture.inline_svg(style.strings)
    }

    /// Fields for `check --format json`.
    fn facts(&self, _figure: &Figure) -> Value {
        Value::Null
    }

    /// What site search should find it by.
    fn words(&self) -> String {
        String::new()
    }

    /// Moves that prose may refer to, and where they start.
    fn line(&self) -> Option<(&Position, &[Ply])> {
        None
    }

    fn package(&self) -> Option<&'static Package> {
        None
    }

    #[doc(hidden)]
    fn identity(&self) -> Option<String> {
        None
    }

    #[doc(hidden)]
    fn template(&self) -> Option<&'static str> {
        None
    }
}

/// What blocks may use of the site around them.
#[derive(Clone, Copy)]
#[deprecated = "use `Project`"]
pub struct Services<'a> {
    pub config: &'a Config,
    pub folder: &'a SiteFolder,
    pub calculator: &'a Calculator,
    pub databases: &'a Databases,
}

/// What one build remembers, such as the files that blocks pick single games from.
#[derive(Default)]
#[deprecated = "use `Project`"]
pub struct Databases(Arc<Memory>);

impl Services<'_> {
    /// Lends `work` the present services.
    pub(super) fn lend<T>(self, work: impl FnOnce(lesson::Services) -> T) -> T {
        let mut queries = self.calculator.queries();
        queries.session.memory = self.databases.0.clone();
        work(lesson::Services { config: &self.config.present(), files: &self.folder.0, queries: &queries })
    }
}

/// A checked figure as [`Content`].
struct Checked {
    figure: blocks::Figure,
    line: Option<Vec<Ply>>,
}

impl Content for Checked {
    fn variables(&self, figure: &Figure, style: &Style) -> Value {
        view_of(&self.figure.content).variables(&figure.picture, &style.present()).unwrap_or_default()
    }

    fn svg(&self, figure: &Figure, style: &Style) -> String {
        view_of(&self.figure.content).svg(&figure.picture, &style.present())
    }

    fn template(&self) -> Option<&'static str> {
        view_of(&self.figure.content).template()
    }

    fn facts(&self, _: &Figure) -> Value {
        outputs::report::facts(&self.figure)
    }

    fn words(&self) -> String {
        outputs::search::words_of(&self.figure.content)
    }

    fn line(&self) -> Option<(&Position, &[Ply])> {
        Some((self.figure.content.moves()?.0, self.line.as_ref()?))
    }

    fn package(&self) -> Option<&'static Package> {
        outputs::vendor::package_of(&self.figure.content)
    }

    fn identity(&self) -> Option<String> {
        Some(self.figure.exercise()?.identity.to_string())
    }
}

/// Any [`Content`], a caller's own too, as a [`View`].
struct Viewed<'a>(&'a Figure);

impl View for Viewed<'_> {
    fn variables(&self, _: &Picture, style: &html::Style) -> TeraResult<Value> {
        Ok(self.0.content.variables(self.0, &Style::of(style)))
    }

    fn svg(&self, _: &Picture, style: &html::Style) -> String {
        self.0.content.svg(self.0, &Style::of(style))
    }

    fn template(&self) -> Option<&'static str> {
        self.0.content.template()
    }
}

impl Block {
    /// Checks the text between the fences. The faults returned have spans in that text.
    pub fn check(
        kind: &'static Kind,
        text: &str,
        page: &Source,
        services: Services,
        endings: &mut Endings,
        elsewhere: &mut Vec<Diagnostic>,
    ) -> (Option<Block>, Vec<Fault>) {
        let (block, faults) = services.lend(|services| {
            let (files, findings) = (PageFiles::new(&page.name), Vec::new());
            let mut page = Surroundings { services, files, endings: std::mem::take(endings), findings };
            let mut checked = blocks::Block::check(kind, text, &mut page);
            checked.1.retain(|fault| fault.code != crate::findings::Code::NotAnalysed);
            page.findings.retain(|finding| finding.code != crate::findings::Code::NotAnalysed);
            *endings = page.endings;
            elsewhere.extend(page.findings.into_iter().map(Diagnostic::of));
            checked
        });
        (block.map(Block::of), faults.into_iter().map(Fault::of).collect())
    }

    fn of(blocks::Block { kind, id, caption, prelude, figures, .. }: blocks::Block) -> Self {
        let figure = |figure: blocks::Figure| {
            let line = figure.content.moves().map(|(_, line)| Ply::all_of(line));
            Figure {
                picture: figure.picture.clone(),
                end: figure.end.clone(),
                content: Box::new(Checked { figure, line }),
            }
        };
        Block {
            kind,
            id,
            caption,
            prelude: prelude.as_deref().map(Game::of),
            figures: figures.into_iter().map(figure).collect(),
        }
    }

    /// One object for each figure, with `kind`, `fen` and whatever else was computed.
    pub fn facts(&self) -> impl Iterator<Item = Map<String, Value>> {
        self.figures
            .iter()
            .map(|figure| outputs::report::entry(self.kind, &figure.picture, figure.content.facts(figure)))
    }

    pub fn render(&self, style: &Style) -> TeraResult<Rendered> {
        let views: Vec<Viewed> = self.figures.iter().map(Viewed).collect();
        let figures = views.iter().map(|view| (&view.0.picture, view as &dyn View)).collect();
        let identities = self.figures.iter().map(|figure| figure.content.identity()).collect();
        Shown {
            paging: None,
            kind: self.kind,
            id: self.id.as_deref(),
            caption: &self.caption,
            figures,
            identities,
            homework: Vec::new(),
        }
        .render(&style.present())
    }
}

/// Checks the text of one `diagram` block that belongs to no site.
#[deprecated = "use `Project`"]
pub fn standalone_diagram(block: &Source) -> (Option<Picture>, Vec<Diagnostic>) {
    let (picture, findings) = pipeline::lone_diagram(block);
    (picture, findings.into_iter().map(Diagnostic::of).collect())
}

/// The players if it names any, else what it calls itself.
#[deprecated = "use `Project`"]
pub fn title_of(game: &Game) -> String {
    game.header().title()
}

#[deprecated = "use `Project`"]
pub fn parse_flag(value: &str) -> Option<bool> {
    crate::text::flag(value)
}
