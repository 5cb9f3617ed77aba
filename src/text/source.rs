use std::sync::OnceLock;

use encoding_rs::{Encoding, UTF_8};

/// A text file. Its lines end in `\n` however it was saved, so no reader has to think about CRLF.
#[derive(Debug)]
pub struct Source {
    /// Relative to the site, with `/` between folders.
    pub name: String,
    pub text: String,
    /// What the file was saved in.
    pub(crate) encoding: &'static Encoding,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        let text = if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() };
        Source { name: name.into(), text, encoding: UTF_8, line_starts: OnceLock::new() }
    }

    /// The line that holds `offset`, from 1.
    pub fn line_of(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub(crate) fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }
}
