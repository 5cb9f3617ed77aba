//! The first release's interface, at the paths that it had.
//!
//! What merely moved is re-exported. What the design no longer uses is a deprecated adapter, which converts to the
//! present types and calls the present code. Nothing else in the crate may use this module.

#![allow(deprecated)]

pub mod chess;

#[cfg(feature = "site")]
pub mod blocks;
#[cfg(feature = "site")]
pub mod cli;
#[cfg(feature = "site")]
pub mod diagnostic;
#[cfg(feature = "site")]
pub mod fide;
#[cfg(feature = "site")]
pub mod import;
#[cfg(feature = "site")]
pub mod markdown;
#[cfg(feature = "site")]
pub mod pgn;
#[cfg(feature = "site")]
pub mod picture;
#[cfg(feature = "site")]
pub mod puzzle_csv;
#[cfg(feature = "site")]
pub mod serve;
#[cfg(feature = "site")]
pub mod site;
