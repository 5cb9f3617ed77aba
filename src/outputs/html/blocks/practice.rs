use serde_json::{Value, json};
use tera::TeraResult;

use super::{Style, View};
use crate::{
    chess::practice::{Goal, Task},
    drawing::Picture,
    formats::puzzle_csv::themes,
    lesson::blocks::practice::Practice,
    outputs::html::move_list::move_list,
    text::escaped,
};

impl View for Practice {
    fn variables(&self, picture: &Picture, style: &Style) -> TeraResult<Value> {
        let (Task { goal, side, within }, strings) = (self.task, style.strings);
        let timed = if within.is_some() && goal != Goal::Draw { "_within" } else { "" };
        let aim = strings.fill(&format!("task.{}{timed}", goal.name()), &[("n", &within.unwrap_or(0))]);
        let who = if side == self.start.turn() { "plays" } else { "replies" };
        // Printed solutions are numbered by their order, so every exercise has one.
        let solution = match self.line.is_empty() {
            true => escaped(strings.get("task.no_line")),
            false => move_list(picture, &self.line, &Default::default(), style)?,
        };
        Ok(json!({
            "task": format!("{} {aim}", strings.get(&format!("task.{}_{who}", side.char()))),
            "goal": goal.name(),
            "side": side.char(),
            "within": within,
            "method": self.method.name(),
            "checked": self.checked,
            "title": self.title,
            "intro": self.intro,
            "hint": self.hint,
            "theme": self.theme.as_deref().map(|name| themes::translated(name, style.strings)),
            "has_line": !self.line.is_empty(),
            "solution": solution,
        }))
    }
}
