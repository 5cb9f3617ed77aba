//! Fits words into a box, which SVG cannot do itself.

use skrifa::{
    FontRef, GlyphId, MetadataProvider,
    charmap::Charmap,
    instance::{LocationRef, Size},
    metrics::GlyphMetrics,
};

use crate::text::{escaped, squeezed};

const LINE_HEIGHT: f32 = 1.2;
/// No box holds more, so the rest need not be measured.
const MAX_CHARACTERS: usize = 400;

/// The fonts of [`crate::drawing::to_png`].
#[derive(Clone, Copy)]
pub enum Face {
    Serif,
    /// Has more scripts, Arabic and Hebrew among them.
    Sans,
}

struct Font {
    face: Face,
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
    units_per_em: f32,
}

impl Font {
    fn new(face: Face) -> Self {
        let data = match face {
            Face::Serif => dejavu::serif::bold(),
            Face::Sans => dejavu::sans::regular(),
        };
        let (font, size, location) =
            (FontRef::new(data).expect("the built-in fonts are valid"), Size::unscaled(), LocationRef::default());
        let units_per_em = font.metrics(size, location).units_per_em.into();
        Font { face, glyphs: font.charmap(), metrics: font.glyph_metrics(size, location), units_per_em }
    }

    /// In ems; `None` if the font lacks the character.
    fn advance(&self, c: char) -> Option<f32> {
        let glyph = self.glyphs.map(c).filter(|&glyph| glyph != GlyphId::NOTDEF)?;
        Some(self.metrics.advance_width(glyph)? / self.units_per_em)
    }

    fn width(&self, text: &str) -> f32 {
        text.chars().filter_map(|c| self.advance(c)).sum()
    }

    /// Breaks after spaces and hyphens, and inside a word only if it is wider than a line. Also tells if none was.
    fn wrap(&self, text: &str, ems: f32) -> (Vec<String>, bool) {
        let (mut lines, mut line, mut words_are_whole) = (Vec::new(), String::new(), true);
        for word in text.split_inclusive([' ', '-']) {
            let width = self.width(word.trim_end());
            if width <= ems && self.width(&line) + width > ems {
                lines.push(std::mem::take(&mut line));
            }
            words_are_whole &= width <= ems;
            for c in word.chars() {
                if width > ems && c != ' ' && self.width(&line) + self.advance(c).unwrap_or(0.0) > ems {
                    lines.push(std::mem::take(&mut line));
                }
                line.push(c);
            }
        }
        (lines.iter().chain([&line]).map(|line| line.trim_end().to_owned()).collect(), words_are_whole)
    }
}

pub struct Lettering {
    lines: Vec<String>,
    face: Face,
    size: f32,
    pub is_right_to_left: bool,
}

impl Lettering {
    /// Sets `text` in the first of `sizes` that fits, or cuts it short in the last; one line always fits.
    /// Symbols that the font lacks are left out. `None` if no font has its letters.
    pub fn fit(text: &str, face: Face, sizes: &[f32], width: f32, height: f32) -> Option<Self> {
        let text: String = squeezed(text).chars().filter(|c| !c.is_control()).take(MAX_CHARACTERS).collect();
        let (preferred, widest) = (Font::new(face), Font::new(Face::Sans));
        let is_kept = |&c: &char| c.is_alphanumeric() || widest.advance(c).is_some();
        let text = squeezed(&text.chars().filter(is_kept).collect::<String>());
        let font = [preferred, widest].into_iter().find(|font| text.chars().all(|c| font.advance(c).is_some()))?;
        let is_right_to_left = matches!(text.chars().find(|c| c.is_alphabetic()), Some('\u{590}'..='\u{8ff}'));
        let set = |lines, size| Lettering { lines, face: font.face, size, is_right_to_left };
        let room = |size: f32| ((height / (size * LINE_HEIGHT)) as usize).max(1);

        let smallest = *sizes.last().filter(|_| !text.is_empty())?;
        let whole = sizes.iter().find_map(|&size| {
            let (lines, words_are_whole) = font.wrap(&text, width / size);
            (words_are_whole && lines.len() <= room(size)).then(|| set(lines, size))
        });
        whole.or_else(|| {
            let (mut lines, _) = font.wrap(&text, width / smallest);
            if lines.len() > room(smallest) {
                lines.truncate(room(smallest));
                let last = lines.last_mut()?;
                while font.width(last) + font.width("…") > width / smallest && last.pop().is_some() {}
                *last = format!("{}…", last.trim_end());
            }
            Some(set(lines, smallest))
        })
    }

    pub fn height(&self) -> f32 {
        self.lines.len() as f32 * self.size * LINE_HEIGHT
    }

    /// `anchor` says which end of each line is at `x`.
    pub fn svg(&self, (x, anchor): (f32, &str), top: f32, colour: &str) -> String {
        let font = match self.face {
            Face::Serif => "font-family:'DejaVu Serif';font-weight:bold",
            Face::Sans => "font-family:'DejaVu Sans'",
        };
        // Without this, punctuation and numbers at the ends of a right-to-left line would change sides.
        let (open, close) = if self.is_right_to_left { ("\u{202b}", "\u{202c}") } else { ("", "") };
        let line = |(number, line): (usize, &String)| {
            let (y, size, line) = (top + self.size * (number as f32 * LINE_HEIGHT + 0.95), self.size, escaped(line));
            format!(
                r#"<text x="{x}" y="{y}" text-anchor="{anchor}" font-size="{size}" fill="{colour}" style="{font}">{open}{line}{close}</text>"#
            )
        };
        self.lines.iter().enumerate().map(line).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(text: &str) -> Option<Lettering> {
        Lettering::fit(text, Face::Serif, &[76.0, 54.0, 36.0], 500.0, 340.0)
    }

    #[test]
    fn any_title_stays_inside_its_box() {
        for title in ["Pins", "Turmendspiele für Anfänger", &"W".repeat(300), &"Ладейные окончания ".repeat(30)]
        {
            let set = fit(title).unwrap();
            assert!(set.height() <= 340.0, "{title}");
            assert!(set.lines.iter().all(|line| Font::new(set.face).width(line) * set.size <= 500.0), "{title}");
            assert_eq!(set.lines.join(" ") == title, title.len() < 100);
            assert_eq!(set.lines.concat().ends_with('…'), title.len() >= 100);
        }
    }

    #[test]
    fn no_missing_glyph_is_drawn() {
        assert_eq!(fit("Pins 🧷\u{1}").unwrap().lines, ["Pins"]);
        assert!(fit("王车易位").is_none());
        assert!(fit("שחמט").unwrap().is_right_to_left);
    }
}
