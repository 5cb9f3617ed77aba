//! The pieces other than the black king. With those placed, one bitboard of the king's squares stands for 64 positions.

use std::ops::Deref;

use shakmaty::{Bitboard, Color, Piece, Role, Square, attacks};

#[derive(Clone, Copy)]
pub struct Man {
    pub piece: Piece,
    pub square: Square,
}

/// The white king and up to two more pieces.
#[derive(Clone, Copy)]
pub struct Men {
    men: [Man; 3],
    count: u8,
}

impl FromIterator<Man> for Men {
    fn from_iter<I: IntoIterator<Item = Man>>(iter: I) -> Men {
        let mut men = Men { men: [Man { piece: Color::White.king(), square: Square::A1 }; 3], count: 0 };
        for man in iter {
            men.men[usize::from(men.count)] = man;
            men.count += 1;
        }
        men
    }
}

impl Deref for Men {
    type Target = [Man];

    #[inline]
    fn deref(&self) -> &[Man] {
        &self.men[..self.count.into()]
    }
}

impl Men {
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.iter().fold(Bitboard::EMPTY, |occupied, man| occupied.with(man.square))
    }

    pub fn of(&self, color: Color) -> impl Iterator<Item = Man> {
        self.iter().copied().filter(move |man| man.piece.color == color)
    }

    pub fn without(&self, square: Square) -> Men {
        self.iter().copied().filter(|man| man.square != square).collect()
    }

    /// After the man on `from` has become `arrived`, taking whatever stood there.
    pub fn moved(&self, from: Square, arrived: Man) -> Men {
        self.without(arrived.square).iter().map(|&man| if man.square == from { arrived } else { man }).collect()
    }

    /// No two share a square, and no pawn is on a back rank.
    pub fn can_stand(&self) -> bool {
        self.occupied().count() == self.len()
            && !self.iter().any(|man| man.piece.role == Role::Pawn && Bitboard::BACKRANKS.contains(man.square))
    }

    /// The black king's squares with which the position is legal.
    pub fn legal(&self, turn: Color) -> Bitboard {
        !(self.occupied() | attacks::king_attacks(self.white_king()) | self.in_check(!turn))
    }

    /// The black king's squares with which the king of `color` is in check.
    pub fn in_check(&self, color: Color) -> Bitboard {
        let (occupied, white_king) = (self.occupied(), self.white_king());
        self.of(!color).fold(Bitboard::EMPTY, |checks, man| {
            let attacked = attacks::attacks(man.square, man.piece, occupied);
            match color {
                Color::Black => checks | attacked,
                Color::White if attacked.contains(white_king) => checks | !attacks::between(man.square, white_king),
                Color::White => checks,
            }
        })
    }

    fn white_king(&self) -> Square {
        self.iter().find(|man| man.piece.role == Role::King).expect("the white king is never taken").square
    }
}
