//! When a thing that was learnt is next due, by FSRS.

use chrono::{DateTime, TimeDelta};
use rs_fsrs::{Card, FSRS, Parameters, Rating};
use wasm_bindgen::prelude::wasm_bindgen;

/// However well a move is known, it comes up once a year.
const LONGEST_INTERVAL: i32 = 365;

/// The day that follows from reviews on these `days`, in order, with these `grades` from 1 (forgotten) to 4 (easy).
#[wasm_bindgen]
pub fn due_day(days: &[i32], grades: &[u8]) -> i32 {
    // The page repeats a miss within the day, so only the long-term scheduler is wanted.
    let parameters =
        Parameters { enable_short_term: false, maximum_interval: LONGEST_INTERVAL, ..Parameters::default() };
    let scheduler = FSRS::new(parameters);
    let card = days.iter().zip(grades).fold(Card::default(), |card, (&day, &grade)| {
        let rating = Rating::iter().copied().find(|&rating| rating as u8 == grade).unwrap_or(Rating::Again);
        scheduler.next(card, DateTime::UNIX_EPOCH + TimeDelta::days(day.into()), rating).card
    });
    (card.due - DateTime::UNIX_EPOCH).num_days() as i32
}
