//! Arrows and other marks on a board, and their SVG. The browser draws them with this code too.
//!
//! A square is 100 units wide, and the board's top left corner is the origin.

use shakmaty::{Bitboard, Color, Square};

use crate::chess::san::push_square;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Green,
    Red,
    Blue,
    Yellow,
}

impl Ink {
    pub const NAMES: [(&str, Ink); 4] =
        [("green", Ink::Green), ("red", Ink::Red), ("blue", Ink::Blue), ("yellow", Ink::Yellow)];

    pub fn from_name(name: &str) -> Option<Ink> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, ink)| ink)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    fn hex(self) -> &'static str {
        ["#1d7a43", "#c62f24", "#1f5fb4", "#e59b00"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    Arrow(Square, Square, Ink),
    Line(Square, Square, Ink),
    Frame(Square, Ink),
    Shade(Square, Ink),
    /// A square that a piece can move to.
    Dot(Square, Ink),
    /// A square to visit.
    Star(Square),
    Label(Square, u32),
}

/// Marks are drawn in two groups, with the pieces between them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    Under,
    Over,
}

/// The top left corner of a square.
pub fn corner(square: Square, bottom: Color) -> (i32, i32) {
    let square = bottom.fold_wb(square, square.rotate_180());
    (square.file() as i32 * 100, 700 - square.rank() as i32 * 100)
}

/// Appends `pattern` with each `$` replaced by the next number. This keeps `core::fmt` out of the WASM.
pub fn push_numbers(out: &mut String, pattern: &str, numbers: &[i32]) {
    let (mut numbers, mut rest) = (numbers.iter(), pattern);
    while let Some((text, after)) = rest.bytes().position(|byte| byte == b'$').and_then(|at| rest.split_at_checked(at))
    {
        out.push_str(text);
        out.push_str(itoa::Buffer::new().format(numbers.next().copied().unwrap_or_default()));
        rest = after.get(1..).unwrap_or_default();
    }
    out.push_str(rest);
}

impl Mark {
    /// Reads one word of a `data-marks` attribute, such as `arrow:e2e4:green`.
    pub fn parse(word: &str) -> Option<Mark> {
        let mut parts = word.as_bytes().split(|&byte| byte == b':');
        let (kind, squares, value) = (parts.next()?, parts.next()?, str::from_utf8(parts.next()?).ok()?);
        let (from, to) = squares.split_at_checked(2)?;
        let (from, to) = (Square::from_ascii(from).ok()?, Square::from_ascii(to).ok()?);
        Some(match kind {
            b"arrow" => Mark::Arrow(from, to, Ink::from_name(value)?),
            b"line" => Mark::Line(from, to, Ink::from_name(value)?),
            b"frame" => Mark::Frame(to, Ink::from_name(value)?),
            b"shade" => Mark::Shade(to, Ink::from_name(value)?),
            b"dot" => Mark::Dot(to, Ink::from_name(value)?),
            b"star" => Mark::Star(to),
            b"label" => Mark::Label(to, value.parse().ok()?),
            _ => return None,
        })
    }

    /// The words of a `data-marks` attribute.
    pub fn list(marks: &[Mark]) -> String {
        let mut out = String::new();
        for &mark in marks {
            let mut digits = itoa::Buffer::new();
            let (kind, from, to, value) = match mark {
                Mark::Arrow(from, to, ink) => ("arrow:", from, to, ink.name()),
                Mark::Line(from, to, ink) => ("line:", from, to, ink.name()),
                Mark::Frame(square, ink) => ("frame:", square, square, ink.name()),
                Mark::Shade(square, ink) => ("shade:", square, square, ink.name()),
                Mark::Dot(square, ink) => ("dot:", square, square, ink.name()),
                Mark::Star(square) => ("star:", square, square, "yellow"),
                Mark::Label(square, number) => ("label:", square, square, digits.format(number)),
            };
            out.extend([if out.is_empty() { "" } else { " " }, kind]);
            push_square(&mut out, from);
            push_square(&mut out, to);
            out.extend([":", value]);
        }
        out
    }

    pub fn layer(self) -> Layer {
        match self {
            Mark::Line(..) | Mark::Frame(..) | Mark::Shade(..) => Layer::Under,
            Mark::Arrow(..) | Mark::Dot(..) | Mark::Star(_) | Mark::Label(..) => Layer::Over,
        }
    }

    /// Dots and stars make way for a piece on an `occupied` square.
    pub fn push_svg(self, out: &mut String, bottom: Color, occupied: Bitboard) {
        let centre = |square| {
            let (x, y) = corner(square, bottom);
            [x + 50, y + 50]
        };
        let (pattern, square, ink) = match self {
            Mark::Arrow(from, to, ink) => return push_arrow(out, centre(from), centre(to), ink),
            Mark::Line(from, to, ink) => {
                push_numbers(out, "<path d=\"M$ $", &centre(from));
                (r#"L$ $" stroke-width="7" stroke-linecap="round" opacity=".7" stroke=""#, to, ink)
            }
            Mark::Frame(square, ink) => {
                push_numbers(out, r#"<path d="M$ $m-50-50h100v100h-100zm8 8v84h84v-84z" fill=""#, &centre(square));
                out.extend([ink.hex(), "\"/>"]);
                (r#"<path d="M$ $m-42-42h84v84h-84z" opacity=".18" fill=""#, square, ink)
            }
            Mark::Shade(square, ink) => (r#"<path d="M$ $m-47-47h94v94h-94z" opacity=".4" fill=""#, square, ink),
            Mark::Dot(square, ink) if occupied.contains(square) => (RING, square, ink),
            Mark::Dot(square, ink) => (r#"<circle cx="$" cy="$" r="15" opacity=".85" fill=""#, square, ink),
            Mark::Star(square) if occupied.contains(square) => (CORNER_STAR, square, Ink::Yellow),
            Mark::Star(square) => (STAR, square, Ink::Yellow),
            Mark::Label(square, number) => {
                let [x, y] = centre(square);
                return push_numbers(out, LABEL, &[x, y, x, y + 11, number as i32]);
            }
        };
        push_numbers(out, pattern, &centre(square));
        out.extend([ink.hex(), "\"/>"]);
    }
}

const STAR: &str = r##"<path d="M$ $m0-27 8 18 20 2-15 13 4 20-17-10-17 10 4-20-15-13 20-2z" stroke="#5c3d00" stroke-width="3" stroke-linejoin="round" fill=""##;
const CORNER_STAR: &str = r##"<path d="M$ $m29-48 5 12 14 1-10 9 3 13-12-7-12 7 3-13-10-9 14-1z" stroke="#5c3d00" stroke-width="3" stroke-linejoin="round" fill=""##;
const RING: &str = r#"<circle cx="$" cy="$" r="45" fill="none" stroke-width="8" stroke=""#;
const LABEL: &str = r##"<circle cx="$" cy="$" r="26" fill="#fcf5e4"/><text x="$" y="$" font-size="31" text-anchor="middle" fill="#1d1814">$</text>"##;

fn push_arrow(out: &mut String, [x, y]: [i32; 2], [to_x, to_y]: [i32; 2], ink: Ink) {
    let (dx, dy) = ((to_x - x) as f32, (to_y - y) as f32);
    let length = (dx * dx + dy * dy).sqrt().max(1.0);
    let (tail, neck, tip) = (24.0, length - 50.0, length - 8.0);
    out.push_str("<path d=\"M");
    for (along, across) in
        [(tail, 8.0), (neck, 8.0), (neck, 24.0), (tip, 0.0), (neck, -24.0), (neck, -8.0), (tail, -8.0)]
    {
        let point =
            [x + ((dx * along - dy * across) / length) as i32, y + ((dy * along + dx * across) / length) as i32];
        push_numbers(out, "$ $ ", &point);
    }
    out.extend(["z\" opacity=\".82\" fill=\"", ink.hex(), "\"/>"]);
}
