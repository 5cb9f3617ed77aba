//! Checks of the chess that need no engine. Each says only what it can prove, and otherwise nothing.

mod claims;
mod endings;
mod mates;
mod numbering;
mod opening;
mod phrases;

pub mod puzzle;
mod quoted_moves;
pub mod results;
mod royals;
mod statements;
mod tree;
mod words;

use shakmaty::Color;

pub use self::{
    claims::{Scene, Voice, has_claims},
    mates::Searches,
    quoted_moves::Pool,
    royals::{names_chess960, swapped_royals},
    tree::{Tree, is_initial},
    words::names_a_square,
};
use crate::{
    chess::{Position, letters::Letters, san::san},
    findings::Fault,
    formats::pgn::{Game, Marginalia, Note, move_label},
};

/// The tags that may say something about the position.
const TELLING_TAGS: [&str; 4] = ["Caption", "Theme", "Hint", "Termination"];

/// Where some games were read from.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    /// What their spans point into.
    pub text: &'a str,
    pub notation: Letters,
    /// The `moves` that lead up to them.
    pub prelude: Option<&'a Game>,
    pub searches: Searches<'a>,
}

/// `theme` is that of a table's row, which has no tags.
pub fn game(game: &Game, has_lead_in: bool, theme: Option<&str>, origin: Origin) -> Vec<Fault> {
    let mut faults = Vec::new();
    let tree = Tree::of(origin.prelude, game);
    let marginalia = Marginalia::of(game, origin.text);
    let renumbering = numbering::check(&tree, &marginalia.labels, false, &mut faults);
    endings::check(game, &tree, marginalia.result, origin, &mut faults);
    opening::check(game, &tree, &mut faults);
    if let Some(tag) = game.find_tag("FEN").filter(|_| !game.tag("Variant").is_some_and(names_chess960)) {
        faults.extend(swapped_royals(&game.start, origin.text, tag.span.clone()));
    }

    let mut pool = Pool::new(&tree, renumbering, origin.notation);
    let mut read = |text: &str, near: usize, shown: &[&Position], voice: Voice| {
        let mut found = pool.check(text, near);
        let scene = Scene { shown, voice, searches: origin.searches };
        found.extend(scene.check(text, &pool));
        found
    };
    let first = &tree.nodes[(tree.first + usize::from(has_lead_in)).min(tree.nodes.len() - 1)].position;
    // Over a whole game, "mate in four" tells how long it lasted.
    let starts = if is_initial(&game.start) { 0 } else { 1 + usize::from(has_lead_in) };
    let opening = &[first, &game.start][..starts];

    let tags = TELLING_TAGS.iter().filter_map(|name| game.find_tag(name)).map(|tag| (&*tag.value, &tag.span));
    for (text, span) in tags.chain(theme.map(|theme| (theme, &game.span))) {
        let found = read(text, tree.first, opening, Voice::Heading);
        faults.extend(found.into_iter().map(|fault| Fault { span: span.clone(), ..fault }));
    }
    let mut read_note = |note: &Note, near: usize, shown: &[&Position], voice: Voice| {
        for span in &note.spans {
            let found = read(origin.text.get(span.clone()).unwrap_or_default(), near, shown, voice);
            faults.extend(found.into_iter().map(|fault| fault.shifted(span.start)));
        }
    };
    read_note(&game.intro, tree.first, opening, Voice::Heading);
    for (index, ply, before, after) in tree.steps() {
        read_note(&ply.notes.before, index, &[before, after], Voice::Comment);
        read_note(&ply.notes.after, index, &[after, before], Voice::Comment);
    }
    faults
}

/// The move numbers of a line in a sentence, whose first number has already chosen its start.
pub fn inline_numbers(game: &Game, text: &str, faults: &mut Vec<Fault>) {
    numbering::check(&Tree::of(None, game), &Marginalia::of(game, text).labels, true, faults);
}

fn side(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// `3. Qh5` or `3... Nf6`.
fn numbered(position: &Position, m: shakmaty::Move) -> String {
    format!("{} {}", move_label(position), san(position, m))
}
