//! What an annotator says about a move, and where in the text.

use std::ops::{Deref, DerefMut};

use crate::{drawing::marks::Mark, findings::Code, text::Span};

/// One comment, or several in a row.
#[derive(Debug, Clone, Default)]
pub struct Note {
    /// Single spaces between words, and `\n\n` between paragraphs.
    pub text: String,
    pub marks: Vec<Mark>,
    /// `[#]`: print the position here.
    pub diagram: bool,
    /// `[%allow CODE]`
    pub allowed: Vec<Code>,
    /// What a clock or an engine showed, such as `clk 0:04:58` or `eval -0.31`.
    pub readings: Vec<String>,
    /// The inside of each comment.
    pub spans: Vec<Span>,
}

/// `!`, `+-` or `$14`.
#[derive(Debug, Clone)]
pub struct Glyph {
    pub number: u8,
    pub span: Span,
}

#[derive(Debug, Clone, Default)]
pub struct Annotations {
    pub glyphs: Vec<Glyph>,
    /// Words that lead up to the move.
    pub before: Note,
    pub after: Note,
    /// The variation that this move begins is for the widget, and not to be read.
    pub is_unlisted: bool,
}

/// Most moves have no annotations, so theirs take no room until they are written to.
#[derive(Debug, Clone, Default)]
pub struct Notes(Option<Box<Annotations>>);

impl Note {
    pub const EMPTY: Note = Note {
        text: String::new(),
        marks: Vec::new(),
        diagram: false,
        allowed: Vec::new(),
        readings: Vec::new(),
        spans: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
            && self.marks.is_empty()
            && !self.diagram
            && self.allowed.is_empty()
            && self.readings.is_empty()
    }

    pub fn append(&mut self, other: Note) {
        if !self.text.is_empty() && !other.text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(&other.text);
        self.marks.extend(other.marks);
        self.diagram |= other.diagram;
        self.allowed.extend(other.allowed);
        self.readings.extend(other.readings);
        self.spans.extend(other.spans);
    }

    /// Leaves the marks and commands behind.
    pub fn take_words(&mut self) -> Note {
        Note { text: std::mem::take(&mut self.text), spans: std::mem::take(&mut self.spans), ..Note::EMPTY }
    }
}

impl Notes {
    /// Adds to what follows the move.
    pub fn append(&mut self, note: Note) {
        if !note.is_empty() {
            self.after.append(note);
        }
    }

    pub fn spans_mut(&mut self) -> impl Iterator<Item = &mut Span> {
        self.0.iter_mut().flat_map(|notes| {
            let Annotations { glyphs, before, after, .. } = &mut **notes;
            glyphs.iter_mut().map(|glyph| &mut glyph.span).chain(&mut before.spans).chain(&mut after.spans)
        })
    }
}

impl Deref for Notes {
    type Target = Annotations;

    fn deref(&self) -> &Annotations {
        static NONE: Annotations =
            Annotations { glyphs: Vec::new(), before: Note::EMPTY, after: Note::EMPTY, is_unlisted: false };
        self.0.as_deref().unwrap_or(&NONE)
    }
}

impl DerefMut for Notes {
    fn deref_mut(&mut self) -> &mut Annotations {
        self.0.get_or_insert_default()
    }
}
