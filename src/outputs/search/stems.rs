//! How much of a word its other forms share.

use rust_stemmers::{Algorithm, Stemmer};

/// `None` for a language that has no stemmer, whose words are then found only by their beginnings.
pub fn stemmer_for(language: &str) -> Option<Stemmer> {
    Some(Stemmer::create(match language.split('-').next()?.to_lowercase().as_str() {
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "en" => Algorithm::English,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "hu" => Algorithm::Hungarian,
        "it" => Algorithm::Italian,
        "nb" | "nn" | "no" => Algorithm::Norwegian,
        "nl" => Algorithm::Dutch,
        "pt" => Algorithm::Portuguese,
        "ro" => Algorithm::Romanian,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        "tr" => Algorithm::Turkish,
        _ => return None,
    }))
}

/// In JavaScript's units: 5 for "castling", and 3 for "moving", whose stem is "move".
pub fn shared_length(word: &str, stemmer: Option<&Stemmer>) -> usize {
    let Some(stemmer) = stemmer else { return word.encode_utf16().count() };
    word.encode_utf16().zip(stemmer.stem(word).encode_utf16()).take_while(|(own, stem)| own == stem).count()
}
