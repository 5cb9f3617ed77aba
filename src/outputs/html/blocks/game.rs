use serde_json::{Value, json};
use tera::TeraResult;

use super::{Style, View};
use crate::{
    drawing::{Picture, marks::Mark},
    formats::pgn::{self, Outcome},
    lesson::blocks::game::{Autoplay, Replay},
    outputs::html::move_list::move_list,
};

impl View for Replay {
    fn variables(&self, _: &Picture, style: &Style) -> TeraResult<Value> {
        let (game, title) = (&self.game, self.game.title());
        let result = match game.outcome {
            Outcome::Unknown => "",
            outcome => outcome.as_str(),
        };
        let autoplay = match self.autoplay {
            Autoplay::Off => "",
            Autoplay::Normal => "normal",
            Autoplay::Fast => "fast",
        };
        Ok(json!({
            "title": title,
            "occasion": game.occasion(&title),
            "start_fen": game.start.fen(),
            "start_marks": Mark::list(&self.opening.marks),
            "start_ply": self.start_ply,
            "plies": game.line.len(),
            "autoplay": autoplay,
            "intro": game.intro.text,
            "has_comments": !game.intro.text.is_empty() || game.line.iter().any(|ply| !ply.notes.after.text.is_empty()),
            "has_variations": game.line.iter().any(|ply| !ply.variations.is_empty()),
            "moves": move_list(&self.opening, &game.line, &Default::default(), style)?,
            "result": result.replace("1/2", "½").replace('-', "–"),
            "pgn": pgn::write_game(game),
        }))
    }
}
