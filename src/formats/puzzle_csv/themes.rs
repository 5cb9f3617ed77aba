//! Lichess gives each puzzle several themes, such as `crushing hangingPiece long middlegame`. A page shows one.

/// Most telling first: named mates, tactics, kinds of ending, and then what says little.
const THEMES: &str = "anastasiaMate arabianMate backRankMate bodenMate doubleBishopMate dovetailMate hookMate \
    killBoxMate smotheredMate vukovicMate mateIn1 mateIn2 mateIn3 mateIn4 mateIn5 underPromotion enPassant castling \
    doubleCheck fork skewer pin discoveredAttack xRayAttack trappedPiece capturingDefender deflection attraction \
    interference intermezzo clearance zugzwang hangingPiece promotion advancedPawn sacrifice quietMove defensiveMove \
    attackingF2F7 exposedKing kingsideAttack queensideAttack pawnEndgame knightEndgame bishopEndgame rookEndgame \
    queenEndgame queenRookEndgame mate opening middlegame endgame equality advantage crushing oneMove short long \
    veryLong master masterVsMaster superGM";

const IRREGULAR_NAMES: [(&str, &str); 9] = [
    ("anastasiaMate", "Anastasia's mate"),
    ("attackingF2F7", "Attacking f2 or f7"),
    ("bodenMate", "Boden's mate"),
    ("capturingDefender", "Capturing the defender"),
    ("mateIn5", "Mate in 5 or more"),
    ("queenRookEndgame", "Queen and rook endgame"),
    ("superGM", "Super GM"),
    ("underPromotion", "Underpromotion"),
    ("xRayAttack", "X-ray attack"),
];

/// What is left of a name without its letter case, spaces and signs.
pub(super) fn key_of(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The theme's rank, and Lichess's spelling of it.
fn known(word: &str) -> Option<(usize, &'static str)> {
    THEMES.split(' ').enumerate().find(|(_, theme)| theme.eq_ignore_ascii_case(word))
}

/// The themes of a cell. A coach's own, such as `Back rank`, may hold spaces.
pub(super) fn split(cell: &str) -> Vec<&str> {
    let mut themes = Vec::new();
    for part in cell.split([',', ';']).map(str::trim).filter(|part| !part.is_empty()) {
        let known_words = part.split_whitespace().filter_map(known).count();
        match known_words * 2 > part.split_whitespace().count() {
            true => themes.extend(part.split_whitespace()),
            false => themes.push(part),
        }
    }
    themes
}

/// The name of the cell's most telling theme. One that is not in the list is taken to be among the rarest.
pub(super) fn label(cell: &str) -> String {
    split(cell).into_iter().min_by_key(|theme| known(theme)).map(readable).unwrap_or_default()
}

/// The name of `wanted`, if the cell has it in Lichess's spelling or in words.
pub fn find(cell: &str, wanted: &str) -> Option<String> {
    let wanted = key_of(wanted);
    let is_wanted = |theme: &&str| key_of(theme) == wanted || key_of(&readable(theme)) == wanted;
    split(cell).into_iter().chain(cell.split_whitespace()).find(is_wanted).map(readable)
}

/// `backRankMate` as "Back rank mate".
pub fn readable(theme: &str) -> String {
    let theme = known(theme).map_or(theme, |(_, spelling)| spelling);
    if let Some((_, name)) = IRREGULAR_NAMES.iter().find(|(irregular, _)| *irregular == theme) {
        return (*name).to_owned();
    }
    if !theme.starts_with(char::is_lowercase) {
        return theme.to_owned();
    }
    let (mut name, mut last) = (String::new(), ' ');
    for c in theme.chars() {
        match last.is_lowercase() && (c.is_uppercase() || c.is_ascii_digit()) && !theme.contains(' ') {
            true => name.extend([' '].into_iter().chain(c.to_lowercase())),
            false if name.is_empty() => name.extend(c.to_uppercase()),
            false => name.push(c),
        }
        last = c;
    }
    name
}
