//! What a site is made from: its files, its settings, and the outline of its pages.

pub mod config;
pub mod files;
pub mod front_matter;
pub mod links;
mod listing;
pub mod outline;
pub mod pieces;
mod settings;
pub mod urls;
