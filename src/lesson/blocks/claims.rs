//! What a block says of its own positions: `expect`, and the words of its caption, hint, theme or question.

use shakmaty::Color;

use super::{
    Checker, Content, Figure, Kind,
    board::{FEN, NOTATION, needs_possible_position},
    checker::CAPTION,
    games::Entry,
    quiz::{EXPLANATION, QUESTION},
    values::{Declared, Opt, Text},
};
use crate::{
    chess::{Position, letters::Letters},
    findings::{Code, Fault},
    formats::pgn::Game,
    lesson::audit::{self, Origin, Pool, Scene, Searches, Tree, Voice, results::Stated},
    text::Span,
};

/// Words over more boards than this are taken to be about the set.
const MAX_FIGURES: usize = 100;
/// Several kinds of block have options of these names.
const LABELS: [Opt<Text>; 2] = [Opt::new("hint", Text, ""), Opt::new("theme", Text, "")];

impl Figure {
    /// Adds every position that it has.
    pub(crate) fn add_to<'a>(&'a self, tree: &mut Tree<'a>) {
        tree.add(&self.picture.position, &[]);
        if let Some((start, line)) = self.content.moves() {
            tree.add(start, line);
        }
    }

    /// The positions that "White to move" or "mate in two" may be about. A game from move one has too many to tell.
    pub(crate) fn shown(&self, prelude: Option<&Game>) -> Vec<&Position> {
        let (picture, end) = (&self.picture.position, &self.end.position);
        match &self.content {
            Content::Game(_) if audit::is_initial(picture) => Vec::new(),
            Content::Game(replay) if audit::is_initial(&prelude.unwrap_or(&replay.game).start) => vec![picture, end],
            Content::Game(replay) if replay.start_ply > 0 => vec![picture, &replay.game.start],
            _ => vec![picture],
        }
    }
}

impl<'page> Checker<'_, 'page> {
    pub(super) fn searches(&self, is_own: bool) -> Searches<'page> {
        Searches { queries: self.queries(), is_own }
    }

    /// The faults of whole games that were read from `text`.
    pub(super) fn audit(&self, entries: &[Entry], text: &str, notation: Letters, is_own: bool) -> Vec<Fault> {
        use rayon::prelude::*;
        let origin = Origin { text, notation, prelude: self.prelude.as_ref(), searches: self.searches(is_own) };
        let audit = |entry: &Entry| match entry {
            Entry::Pgn(game) => audit::game(game, game.has_lead_in(), None, origin),
            Entry::Row(row) => audit::game(&row.game, row.has_lead_in, row.theme.as_deref(), origin),
        };
        match entries {
            [entry] => audit(entry),
            _ => entries.par_iter().flat_map_iter(audit).collect(),
        }
    }

    pub(super) fn check_words(&mut self, kind: &Kind, figures: &[Figure]) {
        if !(1..=MAX_FIGURES).contains(&figures.len()) || !kind.options().any(|option| option.name() == FEN.name()) {
            return;
        }
        if matches!(&figures[0].content, Content::Quiz(quiz) if !quiz.has_board) {
            return;
        }
        let notation = self.options.raw(&NOTATION).and_then(Letters::from_name);
        let notation = notation.unwrap_or(self.page.services.config.notation);
        let mut faults = Vec::new();
        for option in [&CAPTION, &LABELS[0], &LABELS[1], &QUESTION, &EXPLANATION] {
            let Some(text) = self.options.raw(option).filter(|text| audit::has_claims(text, notation)) else {
                continue;
            };
            let mut tree = Tree::default();
            if let Some(prelude) = &self.prelude {
                tree.add(&prelude.start, &prelude.line);
            }
            figures.iter().for_each(|figure| figure.add_to(&mut tree));
            let shown: Vec<_> = figures.iter().flat_map(|figure| figure.shown(self.prelude.as_ref())).collect();
            let is_still = matches!(figures[0].content, Content::Diagram(_) | Content::Puzzle(_));
            let voice = match option.name() {
                name if is_still && name == CAPTION.name() => Voice::Caption,
                name if name == EXPLANATION.name() => Voice::Comment,
                _ => Voice::Heading,
            };

            let mut pool = Pool::new(&tree, 0, notation);
            let mut found = pool.check(text, tree.nodes.len());
            found
                .extend(Scene { shown: &shown, voice, searches: self.searches(figures.len() == 1) }.check(text, &pool));
            faults.extend(found.into_iter().map(|fault| fault.shifted(self.options.span(text).start)));
        }
        self.options.faults.extend(faults);
    }

    /// `expect` is about the final position. A puzzle's solution is best play, so it holds at its start too.
    pub(super) fn expect_result(&mut self, figures: &[Figure], winner: Option<Color>, span: Span) {
        let expected = winner.map_or("a draw", |winner| winner.fold_wb("White to win", "Black to win"));
        for (index, figure) in figures.iter().enumerate() {
            let which = if figures.len() > 1 { format!(" in game {}", index + 1) } else { String::new() };
            let start = matches!(figure.content, Content::Puzzle(_)).then_some((&figure.picture.position, ""));
            let end =
                (&figure.end.position, if figure.content.moves().is_some() { " after the last move" } else { "" });
            let fault = start.into_iter().chain([end]).find_map(|(position, when)| {
                let Some(chess) = position.standard() else {
                    return Some(needs_possible_position(position, self.options.span_of(&FEN), "an expected result"));
                };
                let lead = format!("expected {expected}{which}{when}");
                let stated = Stated { winner, code: Code::FalseExpect, span: span.clone(), lead, is_for_engine: true };
                stated.judge(chess, self.searches(true))
            });
            self.options.faults.extend(fault);
        }
    }
}
