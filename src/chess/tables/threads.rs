//! Work spread over the cores in the build, and done in turn in the browser. Either way results keep their order.

#[cfg(feature = "site")]
use rayon::prelude::*;

pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Send + Sync) -> Vec<U> {
    #[cfg(feature = "site")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "site"))]
    let items = items.into_iter();
    items.map(work).collect()
}
