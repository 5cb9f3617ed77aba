//! The index that the search page reads.

mod index;
mod sections;
mod stems;
mod words;

use rayon::prelude::*;

use self::index::Passage;
pub use self::{
    index::Index,
    sections::{Section, sections_of, words_of},
};
use crate::{
    inputs::{outline::NOT_FOUND_URL, urls::encode},
    lesson::{Course, markdown::Heading},
};

pub const FOLDER: &str = "tabiya/index/";

pub fn index(course: &Course, language: &str) -> Index {
    let pages: Vec<Vec<Section>> =
        (0..course.lessons.len()).into_par_iter().map(|page| sections(course, page)).collect();
    let mut passages = Vec::new();
    for ((page, title), sections) in course.outline.pages.iter().zip(&course.titles).zip(&pages) {
        let url = encode(&page.url);
        passages.extend(sections.iter().map(|Section { heading, text }| match heading {
            Some(Heading { id, text: heading, .. }) => {
                Passage { url: format!("{url}#{}", encode(id)), title, heading: Some(heading), text }
            }
            None => Passage { url: url.clone(), title, heading: None, text },
        }));
    }
    index::build(&passages, language)
}

/// The opening section also has the page's description, and whatever stands under a heading that is its title.
fn sections(course: &Course, index: usize) -> Vec<Section> {
    let (page, lesson) = (&course.outline.pages[index], &course.lessons[index]);
    if page.url == NOT_FOUND_URL {
        return Vec::new();
    }
    let mut sections = sections_of(lesson);
    let openings = 1 + usize::from(lesson.own_title.as_ref() == Some(&course.titles[index]));
    let texts = sections.drain(..openings).map(|section| section.text);
    let text = page.front_matter.description.clone().into_iter().chain(texts).collect::<Vec<_>>().join(" ");
    sections.insert(0, Section { heading: None, text });
    sections
}
