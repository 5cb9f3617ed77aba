use super::Span;

/// Text gathered from pieces of a source, which can say where each part came from.
///
/// A fenced block inside a list, or a sentence with an entity in it, is not one slice of its file.
#[derive(Debug, Clone, Default)]
pub struct Excerpt {
    pub text: String,
    /// Where each piece starts in `text`, and its span in the source.
    pieces: Vec<(usize, Span)>,
}

impl Excerpt {
    pub fn push(&mut self, text: &str, source: Span) {
        self.pieces.push((self.text.len(), source));
        self.text.push_str(text);
    }

    pub fn source_span(&self, span: Span) -> Span {
        let offset_in = |piece: usize, at: usize| match self.pieces.get(piece.saturating_sub(1)) {
            Some((start, source)) => (source.start + at.saturating_sub(*start)).min(source.end),
            None => 0,
        };
        let start = offset_in(self.pieces.partition_point(|(start, _)| *start <= span.start), span.start);
        let end = offset_in(self.pieces.partition_point(|(start, _)| *start < span.end), span.end);
        start..end.max(start)
    }
}
