//! The list of a site's exercises, from which browsers work out what is done and what is due.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::output::Output;
use crate::{
    inputs::urls::encode,
    lesson::{
        Course,
        blocks::Content,
        exercises::{Exercise, Identity},
    },
};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Listed<'a> {
    id: Identity,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reviewed: bool,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    parts: &'a [String],
}

#[derive(Default)]
pub struct Catalogue {
    /// For each page of the outline.
    pub lessons: Vec<Vec<Exercise>>,
    /// For each page, whether it or any page below it has exercises.
    pub leads_to_exercises: Vec<bool>,
    pub has_exercises: bool,
    /// The first release kept a trainer's outcomes by FEN. `None` where that cannot tell two puzzles apart.
    heirs: BTreeMap<String, Option<Identity>>,
}

impl Catalogue {
    pub fn of(course: &Course) -> Self {
        let found: Vec<Vec<_>> = course.lessons.par_iter().map(|lesson| lesson.exercises().collect()).collect();
        let has_exercises = found.iter().any(|exercises| !exercises.is_empty());
        let mut catalogue = Catalogue { has_exercises, ..Catalogue::default() };
        for (block, figure, exercise) in found.iter().flatten() {
            if matches!(figure.content, Content::Puzzle(_)) && block.figures.len() > 1 {
                let heir = catalogue.heirs.entry(figure.picture.position.fen()).or_insert(Some(exercise.identity));
                heir.take_if(|heir| *heir != exercise.identity);
            }
        }
        catalogue.leads_to_exercises = found.iter().map(|exercises| !exercises.is_empty()).collect();
        // A page comes after its chapter.
        for (index, page) in course.outline.pages.iter().enumerate().rev() {
            if let Some(parent) = page.parent {
                catalogue.leads_to_exercises[parent] |= catalogue.leads_to_exercises[index];
            }
        }
        catalogue.lessons = found.into_iter().map(|all| all.into_iter().map(|(.., one)| one).collect()).collect();
        catalogue
    }

    pub fn add_files(&self, course: &Course, output: &mut Output) {
        let pages = course.outline.pages.iter().zip(&self.lessons).filter(|(_, exercises)| !exercises.is_empty());
        let lessons: Vec<_> = pages
            .map(|(page, exercises)| {
                let listed = exercises.iter().map(|exercise| Listed {
                    id: exercise.identity,
                    reviewed: exercise.is_reviewed,
                    parts: &exercise.parts,
                });
                json!({ "url": encode(&page.url), "exercises": listed.collect::<Vec<_>>() })
            })
            .collect();
        if lessons.is_empty() {
            return;
        }
        output.add("tabiya/exercises.json", json!({ "version": VERSION, "lessons": lessons }).to_string().into_bytes());
        output.add("tabiya/puzzles-by-fen.json", json!(self.heirs).to_string().into_bytes());
    }
}
