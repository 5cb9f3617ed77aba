//! What a position is worth with best play.

use std::cmp::Ordering;

/// The result for the side to move, with the plies until mate if the winner hurries and the loser delays. A win's are
/// odd and a loss's even; `Loss(0)` is checkmate. The greater value is the better one for that side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Value {
    Win(u8),
    Draw,
    Loss(u8),
}

impl Value {
    pub fn plies(self) -> Option<u8> {
        match self {
            Value::Win(plies) | Value::Loss(plies) => Some(plies),
            Value::Draw => None,
        }
    }

    /// The N of "mate in N": how many moves the winner has yet to make.
    pub fn moves(self) -> Option<u8> {
        self.plies().map(|plies| plies.div_ceil(2))
    }

    /// Whether the result holds under the fifty-move rule, with `halfmoves` on the position's clock. If not, it is in
    /// doubt and no more: a capture or a pawn move on the way may still reset the clock in time.
    pub fn is_sure(self, halfmoves: u32) -> bool {
        self.plies().is_none_or(|plies| plies == 0 || halfmoves.saturating_add(plies.into()) <= 100)
    }

    /// The value, for the other side, of the move that led here.
    pub(super) fn a_ply_earlier(self) -> Value {
        match self {
            Value::Win(plies) => Value::Loss(plies + 1),
            Value::Draw => Value::Draw,
            Value::Loss(plies) => Value::Win(plies + 1),
        }
    }

    pub(super) fn mate_in(plies: u8) -> Value {
        if plies % 2 == 1 { Value::Win(plies) } else { Value::Loss(plies) }
    }

    pub(super) fn to_byte(self) -> u8 {
        self.plies().map_or(0, |plies| plies + 1)
    }

    pub(super) fn from_byte(byte: u8) -> Value {
        byte.checked_sub(1).map_or(Value::Draw, Value::mate_in)
    }

    fn score(self) -> i32 {
        match self {
            Value::Win(plies) => 256 - i32::from(plies),
            Value::Draw => 0,
            Value::Loss(plies) => i32::from(plies) - 256,
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        self.score().cmp(&other.score())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
