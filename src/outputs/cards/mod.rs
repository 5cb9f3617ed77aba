//! Social cards: the picture that stands beside a shared link.

mod design;
mod lettering;

use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use rayon::prelude::*;

use self::design::Card;
use super::{Edition, output::Output};
use crate::{
    chess::Position,
    drawing::{Picture, to_png},
    findings::{Code, Finding},
    lesson::Lesson,
    queries::{
        Keeping, Queries, Query, Unanswered,
        disk::{Shelf, fingerprint},
    },
};

#[derive(Clone, serde::Serialize)]
pub struct CardLink {
    url: String,
    alt: String,
}

/// A card's SVG as PNG.
#[derive(Hash)]
struct Raster<'a>(&'a str);

impl Query for Raster<'_> {
    const NAME: &'static str = "social card";
    type Answer = Result<Vec<u8>, String>;

    fn answer(&self, _: &Queries) -> Result<Self::Answer, Unanswered> {
        Ok(to_png(self.0, design::WIDTH))
    }

    fn keeping(&self) -> Keeping<Self::Answer> {
        Keeping::Disk(Shelf { folder: "cards", encode: |png| png.clone().ok(), decode: |png| Some(Ok(png)) })
    }
}

/// Draws a card for each page that is listed, and returns where each page's is.
pub fn add(edition: Edition, output: &mut Output, findings: &mut Vec<Finding>) -> Vec<Option<CardLink>> {
    let Edition { course, config, theme, queries } = edition;
    let Some(base_url) = config.base_url.as_deref() else { return Vec::new() };
    let (colours, opening) = (config.colours.clone().unwrap_or_default(), Picture::new(Position::default()));
    let address = base_url.split_once("//").map_or(base_url, |(_, rest)| rest).trim_end_matches('/');
    let (done, total) = (AtomicU64::new(0), course.lessons.len());

    let draw = |(index, lesson): (usize, &Lesson)| {
        queries.show_progress("Drawing social cards", done.fetch_add(1, Relaxed), total as u64);
        course.outline.pages[index].is_listed().then_some(())?;
        let picture = lesson.first_board().unwrap_or(&opening);
        let board = picture.standalone_svg("", &theme.pieces, &colours, &theme.strings);
        let svg =
            Card { title: &course.titles[index], site: &course.title, address, board: &board, colours: &colours }.svg();
        // Named for what it shows, since social sites keep an old picture for as long as its address lasts.
        let path = format!("tabiya/cards/{}.png", fingerprint(&svg));
        Some((index, queries.ask(Raster(&svg)).ok()?, path, picture.description(&theme.strings)))
    };
    let drawn: Vec<_> = course.lessons.par_iter().enumerate().filter_map(draw).collect();

    let (mut files, mut links) = (BTreeMap::new(), vec![None; total]);
    for (index, png, path, alt) in drawn {
        match &*png {
            Ok(png) => {
                links[index] = Some(CardLink { url: format!("{base_url}{path}"), alt });
                files.insert(path, png.clone());
            }
            Err(why) => {
                let message = format!("cannot draw this page's social card: {why}");
                findings.push(Finding::in_file(Code::BadTemplate, &course.outline.pages[index].source.name, message));
            }
        }
    }
    files.into_iter().for_each(|(path, png)| output.add(path, png));
    links
}
