//! How a game ends under the Laws.

use std::collections::HashSet;

use shakmaty::{Chess, Move, Position};

use super::position::played;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    Dead,
    Fivefold,
    SeventyFiveMoves,
    Threefold,
    FiftyMoves,
}

impl Ending {
    #[cfg(feature = "site")]
    pub(crate) const ALL: [Ending; 7] = {
        use Ending::*;
        [Checkmate, Stalemate, Dead, Fivefold, SeventyFiveMoves, Threefold, FiftyMoves]
    };

    /// The key of its sentence under `ending.` in the string table, and its FIDE article.
    pub fn key_and_article(self) -> (&'static str, &'static str) {
        match self {
            Ending::Checkmate => ("checkmate", "5.1.1"),
            Ending::Stalemate => ("stalemate", "5.2.1"),
            Ending::Dead => ("dead", "5.2.2"),
            Ending::Fivefold => ("fivefold", "9.6.1"),
            Ending::SeventyFiveMoves => ("seventy_five", "9.6.2"),
            Ending::Threefold => ("threefold", "9.2"),
            Ending::FiftyMoves => ("fifty", "9.3"),
        }
    }
}

/// A game so far: its position and all that came before.
#[derive(Debug, Clone)]
pub struct History {
    pub earlier: Vec<Chess>,
    pub current: Chess,
}

impl History {
    pub fn new(start: Chess) -> Self {
        History { earlier: Vec::new(), current: start }
    }

    pub fn play(&mut self, m: Move) {
        self.earlier.push(self.current.clone());
        self.current.play_unchecked(m);
    }

    /// An ending that needs no claim.
    pub fn ending(&self) -> Option<Ending> {
        let chess = &self.current;
        let endings = [
            (chess.is_checkmate(), Ending::Checkmate),
            (chess.is_stalemate(), Ending::Stalemate),
            (chess.is_insufficient_material(), Ending::Dead),
            (self.occurrences(chess) >= 5, Ending::Fivefold),
            (chess.halfmoves() >= 150, Ending::SeventyFiveMoves),
        ];
        endings.into_iter().find_map(|(holds, ending)| holds.then_some(ending))
    }

    /// A draw that the side to move may claim: as things stand, or by declaring the move that comes with it.
    pub fn claim(&self) -> Option<(Ending, Option<Move>)> {
        let grounds = |chess: &Chess| match self.occurrences(chess) {
            3.. => Some(Ending::Threefold),
            _ => (chess.halfmoves() >= 100 && !chess.legal_moves().is_empty()).then_some(Ending::FiftyMoves),
        };
        if let Some(ending) = grounds(&self.current) {
            return Some((ending, None));
        }
        self.current.legal_moves().into_iter().find_map(|m| Some((grounds(&played(&self.current, m))?, Some(m))))
    }

    /// Counts `chess` itself. Equality includes castling and en passant rights, as FIDE 9.2.3 asks.
    fn occurrences(&self, chess: &Chess) -> usize {
        1 + self.earlier.iter().filter(|&earlier| earlier == chess).count()
    }
}

/// Whether no series of legal moves can end in mate. False also when more than `limit` positions can arise.
pub fn is_provably_dead(start: &Chess, limit: usize) -> bool {
    let mut seen = HashSet::from([start.clone()]);
    let mut pending = vec![start.clone()];
    while let Some(chess) = pending.pop() {
        if chess.is_checkmate() || seen.len() > limit {
            return false;
        }
        if !chess.is_insufficient_material() {
            let next = chess.legal_moves().into_iter().map(|m| played(&chess, m));
            pending.extend(next.filter(|after| seen.insert(after.clone())));
        }
    }
    true
}
