//! Results of long searches, kept between builds in the user's cache folder.

use std::{path::Path, sync::Arc};

use serde::{Serialize, de::DeserializeOwned};

pub use crate::queries::disk::{fingerprint, folder, read_sealed, write_sealed};
use crate::queries::{
    Keeping, Memory, Queries, Unanswered,
    disk::{Cupboard, Shelf},
};

#[derive(Default)]
#[deprecated = "use `Project`"]
pub struct Cache {
    memory: Arc<Memory>,
    cupboard: Arc<Cupboard>,
}

impl Cache {
    pub fn open(site: &Path) -> Self {
        Cache { cupboard: Cupboard::open(site).into(), ..Cache::default() }
    }

    pub(in crate::compat) fn queries(&self) -> Queries {
        let mut queries = Queries { cupboard: self.cupboard.clone(), ..Queries::default() };
        queries.session.memory = self.memory.clone();
        queries
    }

    pub fn remember<T: Serialize + DeserializeOwned, E>(
        &self,
        key: String,
        search: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let (mut search, mut fresh) = (Some(search), None);
        let known = self.queries().ask_with(key, Keeping::Disk(Shelf::SEARCHES), || {
            fresh = search.take().map(|search| search());
            let json = fresh.as_ref().and_then(|found| serde_json::to_value(found.as_ref().ok()?).ok());
            // A failed search is not remembered.
            json.ok_or(Unanswered::Cancelled)
        });
        let stored = || Some(Ok(T::deserialize(&*known.ok()?).ok()?));
        fresh.or_else(stored).or_else(|| search.map(|search| search())).expect("the search has either run or not")
    }

    pub fn save(&self) {
        self.cupboard.tidy();
    }
}
