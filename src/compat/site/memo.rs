//! Results kept in memory from one build to the next. It is off until [`begin_build`].

use std::{
    hash::Hash,
    panic::Location,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use crate::queries::{Keeping, Memory, Queries, Session};

static KEPT: OnceLock<Arc<Memory>> = OnceLock::new();

pub(super) fn session() -> Session {
    Session { memory: KEPT.get().cloned().unwrap_or_default(), ..Session::default() }
}

/// Turns remembering on, and forgets what has gone unused.
#[deprecated = "use one `Project` for several builds"]
pub fn begin_build() {
    KEPT.get_or_init(Arc::default).end_build(true);
}

/// The result of `work`, which must depend on nothing but `inputs`. Each call site has its own results.
#[track_caller]
#[deprecated = "use one `Project` for several builds"]
pub fn recall<T: Clone + Send + 'static>(inputs: impl Hash, work: impl FnOnce() -> T) -> T {
    let queries = Queries { session: session(), ..Queries::default() };
    let kept = queries.ask_with((Location::caller(), inputs), Keeping::Session, || Ok(Mutex::new(work())));
    kept.expect("nothing can stop this session").lock().unwrap_or_else(PoisonError::into_inner).clone()
}
