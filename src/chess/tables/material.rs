//! Which pieces an ending has.

use std::{collections::BTreeSet, fmt};

use shakmaty::{Chess, Color, Piece, Position, Role};

pub(super) const PROMOTIONS: [Role; 4] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];

/// An ending of up to four pieces, whichever colour has which. Its name, such as `KRvKP`, has the side with more or
/// stronger pieces first, and its table calls that side White.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Material {
    /// Each side's pieces besides its king, strongest first.
    sides: [[Option<Role>; 2]; 2],
}

impl Material {
    pub(super) const BARE_KINGS: Material = Material { sides: [[None; 2]; 2] };

    /// `None` where no table applies: with more than four pieces, or with castling rights.
    pub fn of(chess: &Chess) -> Option<Material> {
        let applies = chess.board().occupied().count() <= 4 && !chess.castles().any();
        applies.then(|| Material::with_stronger_side(chess.board().iter().map(|(_, piece)| piece)).0)
    }

    /// The ending that displays as `name`.
    pub fn named(name: &str) -> Option<Material> {
        Material::all().into_iter().chain([Material::BARE_KINGS]).find(|material| material.to_string() == name)
    }

    /// The 35 endings of three and four pieces, each after those it depends on.
    pub fn all() -> Vec<Material> {
        let pieces = || PROMOTIONS.into_iter().chain([Role::Pawn]).flat_map(|role| Color::ALL.map(|c| role.of(c)));
        let pairs = pieces().flat_map(|first| pieces().map(move |second| vec![first, second]));
        in_build_order(pieces().map(|piece| vec![piece]).chain(pairs).map(Material::of_pieces))
    }

    /// The endings that one capture or promotion leads to. Bare kings need no table and are left out.
    pub fn dependencies(self) -> Vec<Material> {
        let pieces: Vec<Piece> = self.pieces().collect();
        let mut reached = Vec::new();
        for (index, piece) in pieces.iter().enumerate() {
            let mut others = pieces.clone();
            others.remove(index);
            if piece.role == Role::Pawn {
                for promoted in PROMOTIONS.map(|role| role.of(piece.color)) {
                    // A promotion can capture, though never a pawn.
                    let spared =
                        others.iter().copied().filter(|other| other.color == piece.color || other.role == Role::Pawn);
                    reached.push(Material::of_pieces(others.iter().copied().chain([promoted])));
                    reached.push(Material::of_pieces(spared.chain([promoted])));
                }
            }
            reached.push(Material::of_pieces(others));
        }
        in_build_order(reached.into_iter().filter(|&material| material != Material::BARE_KINGS))
    }

    /// This ending and every one that play can reach from it, each after those it depends on.
    pub fn with_all_dependencies(self) -> Vec<Material> {
        in_build_order(self.dependencies().into_iter().flat_map(Material::with_all_dependencies).chain([self]))
    }

    /// The pieces besides the kings, with the stronger side as White.
    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        let sides = self.sides.into_iter().zip([Color::White, Color::Black]);
        sides.flat_map(|(roles, color)| roles.into_iter().flatten().map(move |role| role.of(color)))
    }

    /// Such a position is drawn, and needs no table.
    pub fn is_bare_kings(self) -> bool {
        self == Material::BARE_KINGS
    }

    pub(super) fn is_symmetric(self) -> bool {
        self.sides[0] == self.sides[1]
    }

    /// The ending of at most two pieces besides any kings, and the colour that its table calls White.
    pub(super) fn with_stronger_side(pieces: impl IntoIterator<Item = Piece>) -> (Material, Color) {
        let mut sides = [[None; 2]; 2];
        for piece in pieces.into_iter().filter(|piece| piece.role != Role::King) {
            let side = &mut sides[piece.color.fold_wb(0, 1)];
            *side = [side[0].max(Some(piece.role)), side[0].min(Some(piece.role))];
        }
        let [white, black] = sides;
        if white >= black {
            (Material { sides }, Color::White)
        } else {
            (Material { sides: [black, white] }, Color::Black)
        }
    }

    fn of_pieces(pieces: impl IntoIterator<Item = Piece>) -> Material {
        Material::with_stronger_side(pieces).0
    }
}

/// A capture leaves fewer pieces and a promotion fewer pawns.
fn in_build_order(materials: impl Iterator<Item = Material>) -> Vec<Material> {
    let mut materials = Vec::from_iter(BTreeSet::from_iter(materials));
    materials.sort_by_key(|m| (m.pieces().count(), m.pieces().filter(|piece| piece.role == Role::Pawn).count()));
    materials
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [white, black] =
            self.sides.map(|roles| String::from_iter(roles.into_iter().flatten().map(Role::upper_char)));
        write!(f, "K{white}vK{black}")
    }
}
