//! The endgame tables that a site's `practice` boards can reach.

use std::collections::BTreeSet;

use super::output::Output;
use crate::{
    chess::tables::{Part, Table},
    lesson::{
        Course,
        blocks::{Content, Figure, practice::Method},
    },
    queries::{Keeping, Queries},
};

pub fn add(course: &Course, queries: &Queries, output: &mut Output) {
    let start = |figure: &Figure| match &figure.content {
        Content::Practice(practice) if practice.method == Method::Tables => practice.start.standard().cloned(),
        _ => None,
    };
    let figures = course.lessons.iter().flat_map(|lesson| lesson.blocks()).flat_map(|block| &block.figures);
    for part in figures.filter_map(start).flat_map(|chess| Part::all_from(&chess)).collect::<BTreeSet<_>>() {
        let pack = || queries.table(part.material).map(|table| table.bytes_of(part));
        // Only a cancelled build has no answer, and its output is dropped.
        if let Ok(bytes) = queries.ask_with(("packed table", part), Keeping::Session, pack) {
            output.add(format!("tabiya/tables/{part}-{}.bin", Table::VERSION), bytes.to_vec());
        }
    }
}
