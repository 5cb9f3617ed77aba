//! Analysis beside a preview. No build waits for it, and its answers stay in memory.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use super::{Choice, Pool, pause_after};
use crate::{formats::lock::Question, queries::Session};

pub struct Background {
    pool: Arc<Pool>,
    build_millis: Arc<AtomicU64>,
}

impl Background {
    /// `rebuild` is called when there are new answers, and `give_up` if there will be no more.
    pub fn start(
        choice: Choice,
        session: Session,
        rebuild: impl Fn() + Send + 'static,
        give_up: impl FnOnce(String) + Send + 'static,
    ) -> Self {
        // One core is left for builds.
        let engines = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let background = Background { pool: Pool::new(choice, engines, session).into(), build_millis: Arc::default() };
        let (pool, millis) = (background.pool.clone(), background.build_millis.clone());
        thread::spawn(move || {
            let build = || Duration::from_millis(millis.load(Relaxed));
            loop {
                if let Err(why) = pool.wait(pause_after(build())) {
                    return give_up(why);
                }
                rebuild();
                // A save should nearly always find the compiler idle.
                thread::sleep(build() * 10);
            }
        });
        background
    }

    /// What a build that took `time` left open, in place of all earlier questions.
    pub fn ask(&self, questions: Vec<Question>, time: Duration) {
        self.build_millis.store(time.as_millis() as u64, Relaxed);
        self.pool.ask(questions);
    }

    pub fn searches(&self) -> usize {
        self.pool.searches()
    }
}
