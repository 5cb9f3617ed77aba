//! Numeric annotation glyphs (`$1`) and their signs (`!`).

/// The first sign of each is the one shown. Longer signs come before any that they end with.
const GLYPHS: [(u8, &[&str]); 24] = [
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (1, &["!"]),
    (2, &["?"]),
    (7, &["□"]),
    (8, &["□"]),
    (14, &["⩲", "+/=", "+="]),
    (15, &["⩱", "=/+", "=+"]),
    (16, &["±", "+/-"]),
    (17, &["∓", "-/+"]),
    (18, &["+−", "+-", "+–"]),
    (19, &["−+", "-+", "–+"]),
    (44, &["=∞"]),
    (10, &["="]),
    (11, &["="]),
    (13, &["∞"]),
    (22, &["⨀"]),
    (36, &["↑"]),
    (40, &["→"]),
    (132, &["⇆"]),
    (140, &["∆"]),
    (142, &["⌓"]),
];

pub const NOVELTY: u8 = 146;

/// `!` and `?` and their pairs, which are written against the move.
pub fn judges_move(glyph: u8) -> bool {
    (1..=6).contains(&glyph)
}

/// A glyph with no sign keeps its number.
pub fn sign(glyph: u8) -> String {
    let white_form = if matches!(glyph, 23 | 37 | 41 | 45 | 133) { glyph - 1 } else { glyph };
    match GLYPHS.iter().find(|(number, _)| *number == white_form) {
        Some((_, signs)) => signs[0].to_owned(),
        None if glyph == NOVELTY => "N".to_owned(),
        None => format!("${glyph}"),
    }
}

/// Splits one sign off the end of a word.
pub(super) fn strip_sign(word: &str) -> Option<(&str, u8)> {
    if word.ends_with(|c: char| c.is_ascii_alphanumeric()) {
        return None;
    }
    GLYPHS.iter().find_map(|&(number, signs)| Some((signs.iter().find_map(|sign| word.strip_suffix(sign))?, number)))
}
