//! Piece letters in the six languages of the interface. Lessons may be written in more.

use shakmaty::Role;

use super::letters::Letters;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Notation {
    #[default]
    English,
    German,
    French,
    Spanish,
    Italian,
    Dutch,
    Figurine,
}

impl From<Notation> for Letters {
    fn from(notation: Notation) -> Self {
        Letters::NAMES[notation as usize].1
    }
}

impl Notation {
    pub const NAMES: [(&str, Notation); 7] = [
        ("en", Notation::English),
        ("de", Notation::German),
        ("fr", Notation::French),
        ("es", Notation::Spanish),
        ("it", Notation::Italian),
        ("nl", Notation::Dutch),
        ("figurine", Notation::Figurine),
    ];

    pub fn from_name(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, notation)| notation)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    /// King, queen, rook, bishop, knight.
    pub fn letters(self) -> &'static str {
        Letters::from(self).letters()
    }

    /// False where `R` is the king, so that an English rook move would be misread.
    pub fn also_reads_english(self) -> bool {
        Letters::from(self).also_reads_english()
    }

    pub fn role(self, letter: char) -> Option<Role> {
        Letters::from(self).role(letter)
    }

    /// Rewrites one move of English SAN in these letters.
    pub fn translate(self, san: &str) -> String {
        Letters::from(self).translate(san)
    }

    /// Figurines stand in for the letters that this type lacks.
    #[cfg(feature = "site")]
    pub(crate) fn nearest(letters: Letters) -> Self {
        Notation::from_name(letters.name()).unwrap_or(Notation::Figurine)
    }
}
