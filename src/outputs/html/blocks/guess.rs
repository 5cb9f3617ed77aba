use serde_json::{Value, json};
use tera::TeraResult;

use super::{Style, View};
use crate::{
    chess::san::uci,
    drawing::Picture,
    lesson::blocks::guess::{Guess, Question},
    outputs::html::move_list::move_list,
};

impl View for Guess {
    fn variables(&self, _: &Picture, style: &Style) -> TeraResult<Value> {
        let (game, side) = (&self.game, self.side.char());
        let asked = |Question { ply, as_good }: &Question| {
            let as_good: Vec<String> = as_good.iter().map(|&m| uci(m)).collect();
            format!("<span hidden data-asked=\"{ply}\" data-as-good=\"{}\"></span>", as_good.join(" "))
        };
        let moves = move_list(&self.opening, &game.line, &Default::default(), style)?;
        Ok(json!({
            "task": style.strings.get(&format!("task.{side}_guesses")),
            "side": side,
            "title": game.title(),
            "intro": game.intro.text,
            "start_fen": game.start.fen(),
            "solution": moves + &self.questions.iter().map(asked).collect::<String>(),
        }))
    }

    fn template(&self) -> Option<&'static str> {
        Some("guess")
    }
}
