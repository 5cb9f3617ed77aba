//! Keeps a figure's answers out of sight. It works on the template's variables, and so holds for a site's own templates
//! too. This is an envelope and not a lock: the page has to judge with no server, so its script can open it.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;

use crate::lesson::{
    blocks::{Block, Figure},
    homework::Assignment,
};

pub fn seal(variables: &mut Value) {
    if let Some(Value::String(html)) = variables.get_mut("solution") {
        *html = format!("<span hidden data-sealed=\"{}\"></span>", STANDARD.encode(&html));
    }
    if let Some(Value::String(keys)) = variables.get_mut("keys") {
        keys.clear();
    }
}

/// The value of `data-homework` for each figure of the block.
pub fn labels(block: &Block) -> Vec<Option<String>> {
    let Some(sheet) = &block.sheet else { return Vec::new() };
    let label = |Assignment { mark, points }| format!("{sheet} {points} {mark}");
    block.figures.iter().map(Figure::assignment).map(|set| set.map(label)).collect()
}
