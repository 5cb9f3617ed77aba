//! As much of an ending as one game needs.

use std::fmt;

use shakmaty::{Chess, File, Position, Role};

use super::Material;

/// A pawn keeps to its file until something is taken. So the largest tables, those of four pieces with one pawn, come
/// in four parts, such as `KRvKP-c` for a pawn on the c-file or the f-file. Any other part is a whole table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Part {
    pub material: Material,
    /// From a to d.
    pub(super) file: Option<File>,
}

impl Part {
    /// `None` where no table applies.
    pub fn of(chess: &Chess) -> Option<Part> {
        Some(Part::new(Material::of(chess)?, chess.board().pawns().first().map(|pawn| pawn.file())))
    }

    /// Every part that play from this position can need.
    pub fn all_from(chess: &Chess) -> Vec<Part> {
        let pawns = chess.board().pawns();
        let ends = [pawns.first(), pawns.last()].map(|pawn| pawn.map(|pawn| pawn.file()));
        let endings = Material::of(chess).into_iter().flat_map(Material::with_all_dependencies);
        let mut parts: Vec<Part> = endings.flat_map(|material| ends.map(|file| Part::new(material, file))).collect();
        parts.dedup();
        parts
    }

    /// The part that displays as `name`.
    pub fn named(name: &str) -> Option<Part> {
        let material = Material::named(name.split('-').next()?)?;
        let files = File::ALL.into_iter().map(Some).chain([None]);
        files.map(|file| Part::new(material, file)).find(|part| part.to_string() == name)
    }

    fn new(material: Material, pawn: Option<File>) -> Part {
        let pawns = material.pieces().filter(|piece| piece.role == Role::Pawn).count();
        let file = pawn.filter(|_| pawns == 1 && material.pieces().count() == 2);
        Part { material, file: file.map(|file| file.min(file.flip_horizontal())) }
    }

    /// A table's blocks follow its pawn over the files a to d, rank by rank.
    pub(super) fn has_block(self, index: usize) -> bool {
        self.file.is_none_or(|file| index % 4 == file.to_usize())
    }
}

impl From<Material> for Part {
    fn from(material: Material) -> Part {
        Part { material, file: None }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.material)?;
        self.file.map_or(Ok(()), |file| write!(f, "-{file}"))
    }
}
