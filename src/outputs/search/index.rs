//! The search index, cut into files small enough to fetch as a query needs them.
//!
//! `words-N.json` holds a run of the sorted words, each with the passages that have it and the length of its stem.
//! `text-N.json` holds a run of
//! the passages themselves, for titles and excerpts.

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{stems, words::each_word};

/// A file is closed once it has about this many bytes.
const FILE_SIZE: usize = 32_000;
const PASSAGES_PER_TASK: usize = 256;

/// A word weighs 1 for each use in the text, up to this, and more in a heading or title.
const MAX_USES: u32 = 5;
const IN_HEADING: u32 = 8;
const IN_TITLE: u32 = 10;
/// A name of more words than this is less about each of them, and weighs that much less.
const SHORT_NAME: usize = 2;
/// A posting is `passage * WEIGHTS + weight`.
const WEIGHTS: u32 = 16;

/// One section of a page: what a result leads to.
#[derive(Serialize)]
pub struct Passage<'a> {
    /// From the top of the site.
    pub url: String,
    pub title: &'a str,
    /// `None` for the opening of the page.
    pub heading: Option<&'a str>,
    pub text: &'a str,
}

/// What the browser needs to tell which file to fetch.
#[derive(Default, Serialize)]
pub struct Directory {
    first_words: Vec<String>,
    first_passages: Vec<usize>,
    passages: usize,
    /// Keeps a browser from mixing the files of two builds.
    version: u32,
}

pub struct Index {
    pub directory: Directory,
    pub files: Vec<(String, Vec<u8>)>,
}

type Postings = FxHashMap<String, Vec<u32>>;

pub fn build(passages: &[Passage], language: &str) -> Index {
    let stemmer = stems::stemmer_for(language);
    let with_stem = |(word, postings): (String, _)| {
        let stem = stems::shared_length(&word, stemmer.as_ref());
        (word, postings, stem)
    };
    let words: Vec<(_, Vec<u32>, _)> = sorted_words(passages).into_par_iter().map(with_stem).collect();
    let word_runs = runs(&words, |(word, postings, _)| word.len() + 8 + postings.len() * 3);
    let text_runs = runs(passages, |passage| passage.url.len() + passage.title.len() + passage.text.len() + 60);
    let mut files = json_files("words", &word_runs);
    files.append(&mut json_files("text", &text_runs));

    let mut checksum = flate2::Crc::new();
    files.iter().for_each(|(_, bytes)| checksum.update(bytes));
    let first_passages = text_runs.iter().scan(0, |next, run| Some(std::mem::replace(next, *next + run.len())));
    let directory = Directory {
        first_words: word_runs.iter().map(|run| run[0].0.clone()).collect(),
        first_passages: first_passages.collect(),
        passages: passages.len(),
        version: checksum.sum(),
    };
    Index { directory, files }
}

/// Each posting counts its passage from the one before, which keeps the numbers short.
fn sorted_words(passages: &[Passage]) -> Vec<(String, Vec<u32>)> {
    let tasks = passages.par_chunks(PASSAGES_PER_TASK).enumerate();
    let parts: Vec<Postings> = tasks.map(|(task, run)| postings_of(run, task * PASSAGES_PER_TASK)).collect();
    let mut all = Postings::default();
    for (word, mut postings) in parts.into_iter().flatten() {
        all.entry(word).or_default().append(&mut postings);
    }
    let mut words: Vec<_> = all.into_iter().collect();
    // The order in which JavaScript compares strings.
    words.par_sort_unstable_by(|(a, _), (b, _)| a.encode_utf16().cmp(b.encode_utf16()));
    for (_, postings) in &mut words {
        let mut previous = 0;
        for posting in postings {
            *posting -= std::mem::replace(&mut previous, *posting / WEIGHTS) * WEIGHTS;
        }
    }
    words
}

fn postings_of(passages: &[Passage], first: usize) -> Postings {
    let mut all = Postings::default();
    for (passage, number) in passages.iter().zip(first as u32..) {
        each_word(passage.text, |word| weigh(&mut all, word, number, |uses| MAX_USES.min(uses + 1)));
        let (name, bonus) = passage.heading.map_or((passage.title, IN_TITLE), |heading| (heading, IN_HEADING));
        let mut length = 0;
        each_word(name, |_| length += 1);
        let bonus = if length > SHORT_NAME { bonus - SHORT_NAME as u32 } else { bonus };
        each_word(name, |word| weigh(&mut all, word, number, |old| if old > MAX_USES { old } else { old + bonus }));
        // At weight 0 the page's title narrows a query without bringing up every section of the page.
        each_word(passage.title, |word| weigh(&mut all, word, number, |old| old));
    }
    all
}

fn weigh(all: &mut Postings, word: &str, passage: u32, new_weight: impl Fn(u32) -> u32) {
    let posting = |old| passage * WEIGHTS + new_weight(old);
    match all.get_mut(word) {
        Some(postings) => match postings.last_mut() {
            Some(last) if *last / WEIGHTS == passage => *last = posting(*last % WEIGHTS),
            _ => postings.push(posting(0)),
        },
        None => drop(all.insert(word.to_owned(), vec![posting(0)])),
    }
}

fn runs<T>(items: &[T], size_of: impl Fn(&T) -> usize) -> Vec<&[T]> {
    let mut size = 0;
    let fills_file = |item: &T| {
        size += size_of(item);
        let is_full = size >= FILE_SIZE;
        if is_full {
            size = 0;
        }
        is_full
    };
    items.split_inclusive(fills_file).collect()
}

fn json_files<T: Serialize + Sync>(kind: &str, runs: &[&[T]]) -> Vec<(String, Vec<u8>)> {
    let json = |run| serde_json::to_vec(run).expect("strings and numbers are valid JSON");
    runs.par_iter().enumerate().map(|(number, run)| (format!("{kind}-{number}.json"), json(run))).collect()
}
