//! The coach's page. It lists what each homework asks, and none of the answers: pupils can open it too.

use serde_json::{Value, json};
use tera::TeraResult;

use crate::{
    inputs::urls::relative,
    lesson::{
        blocks::{Block, Content, Figure},
        homework::{Assignment, sheet_of},
    },
    outputs::html::{
        blocks::view_of,
        pages::{Needs, Site},
    },
    text::squeezed,
};

pub fn render(site: &Site, url: &str) -> TeraResult<String> {
    let mut sheets = Vec::new();
    for (index, lesson) in site.course.lessons.iter().enumerate().filter(|(_, lesson)| lesson.is_homework()) {
        let page = &site.outline.pages[index].url;
        let exercises = lesson.assignments().map(|(block, figure, set)| exercise(site, block, figure, set));
        sheets.push(json!({
            "id": sheet_of(page),
            "title": site.course.titles[index],
            "url": relative(url, page),
            "exercises": exercises.collect::<TeraResult<Vec<_>>>()?,
        }));
    }
    let mut context = site.context(url, Needs { widget: true, pieces: true, unlisted: true });
    context.insert("page", &json!({ "title": site.theme.strings.get("marks.title"), "description": null }));
    context.insert("sheets", &json!(sheets).to_string());
    site.theme.tera.render("generated/marks.html", &context)
}

fn exercise(site: &Site, block: &Block, figure: &Figure, Assignment { mark, points }: Assignment) -> TeraResult<Value> {
    let (label, choices) = match &figure.content {
        Content::Quiz(quiz) => (quiz.question.clone(), quiz.choices().iter().map(|choice| &choice.text).collect()),
        content => {
            let variables = view_of(content).variables(&figure.picture, &site.style)?;
            let text = |name: &str| variables[name].as_str().unwrap_or_default();
            let is_captioned = block.figures.len() == 1 && !block.caption.is_empty();
            let name = if is_captioned { &block.caption } else { text("title") };
            (squeezed(&format!("{} {name}", text("task"))), Vec::new())
        }
    };
    Ok(json!({ "mark": mark, "points": points, "label": label, "choices": choices }))
}
