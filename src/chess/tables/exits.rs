//! Captures and pawn moves. They cannot be undone, so they lead to positions that are solved already.

use shakmaty::{Bitboard, Color, Rank, Role, Square, attacks};

use super::{
    Material, Table, Tables, Value,
    material::PROMOTIONS,
    men::{Man, Men},
};

/// A value, if any, for each square of the black king.
pub type Values = [Option<Value>; 64];

pub struct Exits<'a> {
    /// The table being built, in which the positions with pawns further on are done.
    pub unfinished: &'a Table,
    pub dependencies: &'a Tables,
}

impl Exits<'_> {
    /// The value of the best capture or pawn move, for each of the black king's squares in `kings`.
    pub fn best(&self, men: &Men, turn: Color, kings: Bitboard) -> Values {
        let mut best = [None; 64];
        let mut offer = |king: Square, reached: Value| {
            best[king.to_usize()] = best[king.to_usize()].max(Some(reached.a_ply_earlier()));
        };
        let occupied = men.occupied();
        let prey: Bitboard = men.of(!turn).filter(|man| man.piece.role != Role::King).map(|man| man.square).collect();

        for Man { piece, square: from } in men.of(turn) {
            let is_pawn = piece.role == Role::Pawn;
            let captures = attacks::attacks(from, piece, occupied) & prey;
            for to in if is_pawn { captures | pushes(from, turn, occupied) } else { captures } {
                let promotes = is_pawn && Bitboard::BACKRANKS.contains(to);
                for &role in if promotes { &PROMOTIONS[..] } else { std::slice::from_ref(&piece.role) } {
                    let arrived = Man { piece: role.of(turn), square: to };
                    let after = men.moved(from, arrived);
                    let mut replies = [None; 64];
                    if is_pawn && from.distance(to) == 2 {
                        self.en_passant(&after, arrived, &mut replies);
                    }
                    self.each(&after, !turn, kings & !attacks::between(from, to), |king, value| {
                        offer(king, replies[king.to_usize()].map_or(value, |reply| value.max(reply)));
                    });
                }
            }
        }
        if turn == Color::Black {
            for to in prey {
                self.each(&men.without(to), Color::White, to.into(), |_, value| {
                    (attacks::king_attacks(to) & kings).into_iter().for_each(|king| offer(king, value));
                });
            }
        }
        best
    }

    /// The value of taking `pawn`, which has just advanced two squares.
    fn en_passant(&self, men: &Men, pawn: Man, values: &mut Values) {
        let color = pawn.piece.color;
        let passed = Square::from_coords(pawn.square.file(), color.relative_rank(Rank::Third));
        for taker in men.of(!color) {
            if taker.piece.role == Role::Pawn && attacks::pawn_attacks(!color, taker.square).contains(passed) {
                let after = men.without(pawn.square).moved(taker.square, Man { square: passed, ..taker });
                self.each(&after, color, Bitboard::FULL, |king, value| {
                    values[king.to_usize()] = Some(value.a_ply_earlier());
                });
            }
        }
    }

    /// Visits the value of each legal position of `men` with the black king among `kings`.
    fn each(&self, men: &Men, turn: Color, kings: Bitboard, mut visit: impl FnMut(Square, Value)) {
        let kings = kings & men.legal(turn);
        let table = match Material::with_stronger_side(men.iter().map(|man| man.piece)).0 {
            Material::BARE_KINGS => return kings.into_iter().for_each(|king| visit(king, Value::Draw)),
            material if material == self.unfinished.material() => self.unfinished,
            material => self.dependencies.get(material).expect("`build` checks for the dependencies"),
        };
        let value = table.reader(men, turn);
        kings.into_iter().for_each(|king| visit(king, value(king)));
    }
}

fn pushes(from: Square, color: Color, occupied: Bitboard) -> Bitboard {
    let step = |squares: Bitboard| squares.shift(color.fold_wb(8, -8)) & !occupied;
    let single = step(from.into());
    single | step(single & color.relative_rank(Rank::Third))
}
