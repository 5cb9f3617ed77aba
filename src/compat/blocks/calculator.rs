//! The long searches of a build.

use std::{hash::Hash, sync::Arc};

use shakmaty::Chess;

pub use crate::queries::{mate::Proof, perft::MAX_DEPTH};
use crate::{
    chess::{OverBudget, mate::Prover, perft::Tally},
    compat::{
        diagnostic::{Fault, Span},
        site::{Progress, cache::Cache, config::Limits},
    },
    queries::{Queries, Unanswered},
};

#[deprecated = "use `Project`"]
pub struct Calculator {
    pub cache: Cache,
    pub limits: Limits,
    pub progress: Arc<Progress>,
}

/// A search that the site's limits do not allow.
#[derive(Debug, Clone)]
#[deprecated = "use `Project`"]
pub struct PastLimit {
    pub message: String,
    pub hint: String,
}

impl PastLimit {
    fn of(why: Unanswered) -> Self {
        let fault = why.at(0..0);
        PastLimit { message: fault.message, hint: fault.hint.unwrap_or_default() }
    }

    pub fn at(self, span: Span) -> Fault {
        Fault::error(span, self.message).hint(self.hint)
    }
}

impl Calculator {
    pub(in crate::compat) fn queries(&self) -> Queries {
        let mut queries = Queries { limits: self.limits, ..self.cache.queries() };
        queries.session.progress = self.progress.clone();
        queries
    }

    /// The rows for plies 1 to `depth`.
    pub fn perft(&self, chess: &Chess, depth: u32) -> Result<Vec<Tally>, PastLimit> {
        self.queries().perft(chess, depth).map_err(PastLimit::of)
    }

    pub fn prove(&self, chess: &Chess, moves: u32) -> Result<Proof, PastLimit> {
        self.queries().prove(chess, moves).map(Arc::unwrap_or_clone).map_err(PastLimit::of)
    }

    /// `inputs` is everything besides `moves` that the search depends on.
    #[track_caller]
    pub fn with_prover<T: Clone + Send + 'static>(
        &self,
        inputs: impl Hash,
        moves: u32,
        search: impl FnOnce(&mut Prover) -> Result<T, OverBudget>,
    ) -> Result<T, PastLimit> {
        let budget = self.limits.mate_positions;
        let (search, key) = (|| self.queries().with_prover(moves, budget, search), (inputs, moves, budget));
        crate::compat::site::memo::recall(key, search).map_err(PastLimit::of)
    }
}
