//! The search index, cut into files small enough to fetch as a query needs them.
//!
//! `words-N.json` holds a run of the sorted words, each with the passages that have it and the length of its stem.
//! `text-N.json` holds a run of the passages themselves, for titles and excerpts. Together those are as long as the
//! course, so each is made only when it is wanted.

use std::ops::Range;

use flate2::Crc;
use rayon::prelude::*;
use serde::Serialize;

use super::{passages, postings::Postings, stems};
use crate::lesson::Course;

/// A file is closed once it has about this many bytes.
const FILE_SIZE: usize = 32_000;
/// Each file reads its pages afresh, so a huge page goes into about this many larger ones.
const FILES_PER_PAGE: usize = 16;
const PAGES_PER_TASK: usize = 64;
const TASKS_PER_ROUND: usize = 32;

/// What the browser needs to tell which file to fetch.
#[derive(Serialize)]
pub struct Directory {
    first_words: Vec<String>,
    first_passages: Vec<usize>,
    passages: usize,
    /// Keeps a browser from mixing the files of two builds.
    version: u32,
}

pub struct Index {
    pub directory: Directory,
    /// Each with its postings and the length of its stem.
    words: Vec<(String, Vec<u32>, usize)>,
    word_runs: Vec<Range<usize>>,
    text_runs: Vec<Range<usize>>,
    /// For each passage, its page in the outline.
    pages: Vec<usize>,
}

/// What one reading of some pages gives.
#[derive(Default)]
struct Survey {
    postings: Postings,
    checksum: Crc,
    /// For each passage, its page and how much of a file it fills.
    passages: Vec<(usize, usize)>,
}

impl Survey {
    fn and_page(mut self, course: &Course, page: usize) -> Self {
        let passages = passages::of_page(course, page);
        let scale = 1 + passages.iter().map(|passage| passage.text.len()).sum::<usize>() / (FILE_SIZE * FILES_PER_PAGE);
        for passage in passages {
            self.postings.add(&passage);
            let parts = [&passage.url, passage.title, passage.heading.as_deref().unwrap_or_default(), &passage.text];
            parts.iter().for_each(|part| self.checksum.update(part.as_bytes()));
            self.passages.push((page, (parts.iter().map(|part| part.len()).sum::<usize>() + 50) / scale));
        }
        self
    }

    fn then(mut self, mut later: Survey) -> Self {
        self.postings.append(later.postings);
        self.checksum.combine(&later.checksum);
        self.passages.append(&mut later.passages);
        self
    }
}

impl Index {
    pub fn new(course: &Course, language: &str) -> Self {
        // In rounds, so that the parts of the whole course are never held beside their sum.
        let mut whole = Survey::default();
        for round in Vec::from_iter(0..course.lessons.len()).chunks(PAGES_PER_TASK * TASKS_PER_ROUND) {
            let read =
                |pages: &[usize]| pages.iter().fold(Survey::default(), |so_far, &page| so_far.and_page(course, page));
            let parts: Vec<Survey> = round.par_chunks(PAGES_PER_TASK).map(read).collect();
            whole = parts.into_iter().fold(whole, Survey::then);
        }
        let Survey { postings, mut checksum, passages } = whole;

        let stemmer = stems::stemmer_for(language);
        let with_stem = |(word, postings): (String, _)| {
            let stem = stems::shared_length(&word, stemmer.as_ref());
            (word, postings, stem)
        };
        let words: Vec<(_, Vec<u32>, _)> = postings.into_sorted().into_par_iter().map(with_stem).collect();
        let word_runs = runs(&words, |(word, postings, _)| word.len() + 8 + postings.len() * 3);
        let text_runs = runs(&passages, |&(_, size)| size);
        // The stems are all that does not follow from the passages.
        checksum.update(language.as_bytes());
        let directory = Directory {
            first_words: word_runs.iter().map(|run| words[run.start].0.clone()).collect(),
            first_passages: text_runs.iter().map(|run| run.start).collect(),
            passages: passages.len(),
            version: checksum.sum(),
        };
        Index { directory, words, word_runs, text_runs, pages: passages.into_iter().map(|(page, _)| page).collect() }
    }

    /// In the order of their numbers for [`Self::file`].
    pub fn file_names(&self) -> impl Iterator<Item = String> {
        let names = |kind, count| (0..count).map(move |number| format!("{kind}-{number}.json"));
        names("words", self.word_runs.len()).chain(names("text", self.text_runs.len()))
    }

    pub fn file(&self, number: usize, course: &Course) -> String {
        let json = match number.checked_sub(self.word_runs.len()) {
            None => serde_json::to_string(&self.words[self.word_runs[number].clone()]),
            Some(number) => {
                let run = &self.text_runs[number];
                let (first, last) = (self.pages[run.start], self.pages[run.end - 1]);
                let earlier = run.start - self.pages.partition_point(|&page| page < first);
                let all = (first..=last).flat_map(|page| passages::of_page(course, page));
                serde_json::to_string(&all.skip(earlier).take(run.len()).collect::<Vec<_>>())
            }
        };
        json.expect("strings and numbers are valid JSON")
    }
}

fn runs<T>(items: &[T], size_of: impl Fn(&T) -> usize) -> Vec<Range<usize>> {
    let (mut runs, mut start, mut size) = (Vec::new(), 0, 0);
    for (item, end) in items.iter().zip(1..) {
        size += size_of(item);
        if size >= FILE_SIZE || end == items.len() {
            runs.push(start..end);
            (start, size) = (end, 0);
        }
    }
    runs
}
