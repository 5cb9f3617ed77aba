//! A line of moves for `parts/move-list.html`. It reads as a book's move list, and is also the tree that the widget
//! steps through.

use std::slice;

use rustc_hash::FxHashSet;
use tera::{Context, Map, TeraResult, Value, value::Key};

use super::Style;
use crate::{
    chess::san::uci,
    drawing::{
        Picture,
        marks::{Mark, push_numbers},
    },
    formats::pgn::{NodeId, Ply, glyph},
};

/// `wrong_tries` are bad moves even where the author has not marked them so.
pub fn move_list(start: &Picture, line: &[Ply], wrong_tries: &FxHashSet<NodeId>, style: &Style) -> TeraResult<String> {
    let mut list = List { items: Vec::with_capacity(line.len()), is_attached: true, wrong_tries, style };
    list.push_line(start, line);
    let mut context = Context::new();
    context.insert_value("items", list.items.into());
    style.tera.render("parts/move-list.html", &context)
}

/// Flat, since variations nest deeper than templates may. The items are made by hand, as a course has very many.
struct List<'a> {
    items: Vec<Value>,
    /// Whether the next item follows with no space.
    is_attached: bool,
    wrong_tries: &'a FxHashSet<NodeId>,
    style: &'a Style<'a>,
}

impl List<'_> {
    fn push(&mut self, fields: impl IntoIterator<Item = (&'static str, Value)>) {
        let attached = std::mem::take(&mut self.is_attached).then(|| ("attached", true.into()));
        self.items.push(
            fields.into_iter().chain(attached).map(|(name, value)| (Key::Str(name), value)).collect::<Map>().into(),
        );
    }

    fn push_line(&mut self, start: &Picture, line: &[Ply]) {
        let mut before = start.after(&[]);
        let mut was_interrupted = true;
        for ply in line {
            let (lead, note) = (&ply.notes.before.text, &ply.notes.after);
            if !lead.is_empty() {
                self.push([("comment", lead.as_str().into()), ("leads", true.into())]);
            }
            self.push_move(&before, ply, was_interrupted || !lead.is_empty());
            if !note.text.is_empty() {
                self.push([("comment", note.text.as_str().into())]);
            }
            let after = before.after(slice::from_ref(ply));
            if note.diagram {
                let picture = Picture { marks: note.marks.clone(), ..after.clone() };
                self.push([("diagram", picture.inline_svg(self.style.strings).into())]);
            }
            for variation in &ply.variations {
                self.push([("opens", true.into()), ("unlisted", variation[0].notes.is_unlisted.into())]);
                self.is_attached = true;
                self.push_line(&before, variation);
                self.is_attached = true;
                self.push([("closes", true.into())]);
            }
            was_interrupted =
                !note.text.is_empty() || note.diagram || ply.variations.iter().any(|line| !line[0].notes.is_unlisted);
            before = after;
        }
    }

    fn push_move(&mut self, before: &Picture, ply: &Ply, needs_number: bool) {
        let (position, mut text) = (&before.position, String::with_capacity(16));
        if position.turn().is_white() || needs_number {
            push_numbers(&mut text, position.turn().fold_wb("$. ", "$... "), &[position.move_number() as i32]);
        }
        text.push_str(&self.style.notation.translate(&ply.san));
        for number in ply.notes.glyphs.iter().map(|glyph| glyph.number) {
            text.extend([if glyph::judges_move(number) { "" } else { " " }, &glyph::sign(number)]);
        }
        let marks = &ply.notes.after.marks;
        let marks = (!marks.is_empty()).then(|| ("marks", Mark::list(marks).into()));
        let bad = (ply.is_marked_bad() || self.wrong_tries.contains(&ply.id)).then(|| ("bad", true.into()));
        let always = [("move", ply.played.map(uci).as_deref().unwrap_or("--").into()), ("text", text.into())];
        self.push(always.into_iter().chain(marks).chain(bad));
    }
}
