use serde_json::{Value, json};
use tera::{Context, TeraResult};

use super::{Style, View};
use crate::{
    drawing::Picture,
    lesson::blocks::quiz::{Answers, Quiz},
    text::{curly_quotes, escaped},
};

impl View for Quiz {
    fn variables(&self, _: &Picture, style: &Style) -> TeraResult<Value> {
        let html = |words: &String| style.sentence(words).unwrap_or_else(|| escaped(&curly_quotes(words)));
        let choices = self.choices().iter().zip('A'..).enumerate().map(|(place, (choice, letter))| {
            json!({ "place": place, "letter": letter, "text": html(&choice.text), "right": choice.is_right, "reply": choice.reply.as_ref().map(html) })
        });
        let right = self.right_answers();
        let (squares, task) = match self.answers {
            Answers::Squares(_) => (&right[..], "quiz.mark"),
            Answers::Choices(_) => (&[][..], if right.len() > 1 { "quiz.tick" } else { "quiz.choose" }),
        };
        let mut key = Context::new();
        key.insert("choices", &choices.collect::<Vec<_>>());
        key.insert("squares", squares);
        key.insert("explanation", &self.explanation.as_ref().map(html));
        Ok(json!({
            "question": self.question,
            "task": style.strings.fill(task, &[("n", &right.len())]),
            "choices": self.choices().iter().map(|choice| html(&choice.text)).collect::<Vec<_>>(),
            "has_several": right.len() > 1,
            "hint": self.hint,
            "solution": style.tera.render("parts/quiz-key.html", &key)?,
        }))
    }

    fn svg(&self, picture: &Picture, style: &Style) -> String {
        if self.has_board { picture.inline_svg(style.strings) } else { String::new() }
    }
}
