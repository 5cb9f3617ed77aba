//! `[%allow CODE]`, for a mistake that a game shows on purpose.

use super::{Game, each_ply};
use crate::{
    findings::{Code, Fault},
    text::Span,
};

/// Each waived code with the text in which it is waived, in order.
#[derive(Debug, Default)]
pub struct Waivers(Vec<(Code, Span)>);

impl Waivers {
    /// After a move, a waiver covers that move with its signs and comments, and the result if it is the last. Before
    /// the first move, it covers the game.
    pub fn of<'a>(games: impl IntoIterator<Item = &'a Game>) -> Self {
        let mut waivers = Vec::new();
        for game in games {
            let whole = game.span.start..game.end;
            waivers.extend(game.intro.allowed.iter().map(|&code| (code, whole.clone())));
            each_ply(&game.line, &mut |ply| {
                let is_last = game.line.last().is_some_and(|last| last.id == ply.id);
                for &code in &ply.notes.after.allowed {
                    let extent = ply.extent();
                    waivers.push((code, extent.start..if is_last { game.end } else { extent.end }));
                    waivers.extend(game.find_tag("Result").filter(|_| is_last).map(|tag| (code, tag.span.clone())));
                }
            });
        }
        waivers.sort_by_key(|(code, span)| (*code, span.start));
        // Joining those that overlap lets one search tell whether a fault lies in any.
        waivers.dedup_by(|(code, span), (earlier_code, earlier)| {
            let overlaps = code == earlier_code && span.start <= earlier.end;
            if overlaps {
                earlier.end = earlier.end.max(span.end);
            }
            overlaps
        });
        Waivers(waivers)
    }

    pub fn covers(&self, fault: &Fault) -> bool {
        let begun = self.0.partition_point(|(code, span)| (*code, span.start) < (fault.code, fault.span.end));
        self.0[..begun].last().is_some_and(|(code, span)| *code == fault.code && fault.span.start < span.end)
    }
}
