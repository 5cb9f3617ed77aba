//! What a card looks like: its words on the left, its board on the right.

use super::lettering::{Face, Lettering};
use crate::drawing::Colours;

pub const WIDTH: u32 = 1200;
const HEIGHT: u32 = 630;
const BOARD_SIDE: u32 = 528;
const BOARD_MARGIN: u32 = (HEIGHT - BOARD_SIDE) / 2;
const TEXT_LEFT: f32 = 64.0;
const TEXT_WIDTH: f32 = 504.0;
const TITLE_HEIGHT: f32 = 340.0;
const TITLE_SIZES: [f32; 7] = [76.0, 68.0, 60.0, 54.0, 48.0, 42.0, 36.0];

pub struct Card<'a> {
    pub title: &'a str,
    pub site: &'a str,
    pub address: &'a str,
    /// A standalone diagram.
    pub board: &'a str,
    pub colours: &'a Colours,
}

impl Card<'_> {
    pub fn svg(&self) -> String {
        let words = self.words();
        let x = if words.is_some() { WIDTH - BOARD_SIDE - BOARD_MARGIN } else { (WIDTH - BOARD_SIDE) / 2 };
        let (y, side, tint, board) = (BOARD_MARGIN, BOARD_SIDE, &self.colours.dark, self.board);
        // The inner `viewBox` keeps the squares and cuts off the diagram's margin.
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}">
<style>.diagram .light{{stroke:none}}</style>
<rect width="{WIDTH}" height="{HEIGHT}" fill="#14110f"/><rect width="{WIDTH}" height="{HEIGHT}" fill="{tint}" fill-opacity=".14"/>
<rect x="{x}" y="{y}" width="{side}" height="{side}" stroke="{tint}" stroke-opacity=".45" stroke-width="20" stroke-linejoin="round"/>
<svg x="{x}" y="{y}" width="{side}" height="{side}" viewBox="40 4 800 800">{board}</svg>{}</svg>"##,
            words.unwrap_or_default()
        )
    }

    /// `None` if the fonts cannot write the title. The board then stands alone, and the link's own text names it.
    fn words(&self) -> Option<String> {
        let title = Lettering::fit(self.title, Face::Serif, &TITLE_SIZES, TEXT_WIDTH, TITLE_HEIGHT)?;
        let edge = if title.is_right_to_left { (TEXT_LEFT + TEXT_WIDTH, "end") } else { (TEXT_LEFT, "start") };
        let mut svg = title.svg(edge, (HEIGHT as f32 - title.height()) / 2.0, "#fbf6ec");

        let line = |text, sizes| Lettering::fit(text, Face::Sans, sizes, TEXT_WIDTH, 0.0);
        let site = line(self.site, &[30.0, 26.0, 22.0]).filter(|_| self.site != self.title);
        svg.extend(site.map(|site| site.svg(edge, 56.0, "#e4d9c6")));
        svg.extend(line(self.address, &[24.0, 20.0]).map(|address| address.svg(edge, 548.0, "#b9ae9d")));
        let rule = if title.is_right_to_left { edge.0 - 72.0 } else { edge.0 };
        Some(svg + &format!(r#"<rect x="{rule}" y="524" width="72" height="6" fill="{}"/>"#, self.colours.dark))
    }
}
