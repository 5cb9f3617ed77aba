//! The endgame tables that a site's `practice` boards can reach.

use std::collections::BTreeSet;

use super::output::Output;
use crate::{
    chess::tables::{Material, Table},
    lesson::{
        Course,
        blocks::{Content, Figure, practice::Method},
    },
    queries::{Keeping, Queries},
};

pub fn add(course: &Course, queries: &Queries, output: &mut Output) {
    let ending = |figure: &Figure| match &figure.content {
        Content::Practice(practice) if practice.method == Method::Tables => Material::of(practice.start.standard()?),
        _ => None,
    };
    let figures = course.lessons.iter().flat_map(|lesson| lesson.blocks()).flat_map(|block| &block.figures);
    let endings: BTreeSet<Material> = figures.filter_map(ending).collect();
    for material in endings.into_iter().flat_map(Material::with_all_dependencies).collect::<BTreeSet<_>>() {
        let pack = || queries.table(material).map(|table| queries.in_parallel(|| table.to_bytes()));
        // Only a cancelled build has no answer, and its output is dropped.
        if let Ok(bytes) = queries.ask_with(("packed table", material), Keeping::Session, pack) {
            output.add(format!("tabiya/tables/{material}-{}.bin", Table::VERSION), bytes.to_vec());
        }
    }
}
