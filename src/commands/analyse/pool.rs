//! Engines at work on a list of questions, each in its own process. None starts before there is a question for it.

use std::{
    collections::VecDeque,
    sync::{
        Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use rustc_hash::FxHashSet;

use super::{
    engine::Engine,
    program::{Choice, Program},
};
use crate::{formats::lock::Question, queries::Session};

pub struct Pool {
    shared: Arc<Shared>,
    workers: Vec<JoinHandle<()>>,
}

struct Shared {
    choice: Choice,
    /// Answers go to its `fresh`.
    session: Session,
    program: OnceLock<Result<Program, String>>,
    state: Mutex<State>,
    changed: Condvar,
    is_closed: AtomicBool,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Question>,
    /// The keys of every question that has been on the list.
    listed: FxHashSet<String>,
    /// The keys of those that an engine has taken up.
    taken: FxHashSet<String>,
    answered: usize,
    /// How many of the answers [`Pool::wait`] has told of.
    told: usize,
    engine_name: Option<String>,
    failure: Option<String>,
}

impl Pool {
    pub fn new(choice: Choice, engines: usize, session: Session) -> Self {
        let (program, state, changed, is_closed) = Default::default();
        let shared = Arc::new(Shared { choice, session, program, state, changed, is_closed });
        let start = |shared: Arc<Shared>| {
            thread::spawn(move || {
                if let Err(failure) = shared.work() {
                    shared.update(|state| state.failure = state.failure.take().or(Some(failure)));
                }
            })
        };
        Pool { workers: (0..engines).map(|_| start(shared.clone())).collect(), shared }
    }

    /// Replaces the list. Questions that are new to it go first: they follow up an answer or an edit, so claims are
    /// settled one after another rather than all at the end.
    pub fn ask(&self, questions: Vec<Question>) {
        self.shared.update(|state| {
            let open = questions.into_iter().map(|question| (question.key(), question));
            let (new, old): (Vec<_>, Vec<_>) = open
                .filter(|(key, _)| !state.taken.contains(key))
                .partition(|(key, _)| state.listed.insert(key.clone()));
            state.waiting = new.into_iter().chain(old).map(|(_, question)| question).collect();
        });
    }

    /// Returns once there are new answers, and either the list is used up or `pause` has passed.
    pub fn wait(&self, pause: Duration) -> Result<(), String> {
        let (started, mut state) = (Instant::now(), self.shared.state());
        while state.failure.is_none()
            && (state.answered == state.told || (!state.waiting.is_empty() && started.elapsed() < pause))
        {
            state = self.shared.changed.wait_timeout(state, pause / 4).unwrap_or_else(PoisonError::into_inner).0;
        }
        state.told = state.answered;
        state.failure.clone().map_or(Ok(()), Err)
    }

    pub fn searches(&self) -> usize {
        self.shared.state().answered
    }

    pub fn engine_name(&self) -> Option<String> {
        self.shared.state().engine_name.clone()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.update(|_| self.shared.is_closed.store(true, Relaxed));
        self.workers.drain(..).for_each(|worker| drop(worker.join()));
    }
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state());
        self.changed.notify_all();
    }

    fn next_question(&self) -> Option<Question> {
        let is_over = |state: &State| state.failure.is_some() || self.is_closed.load(Relaxed);
        let state = self.changed.wait_while(self.state(), |state| state.waiting.is_empty() && !is_over(state));
        let mut state = state.ok().filter(|state| !is_over(state))?;
        let question = state.waiting.pop_front()?;
        state.taken.insert(question.key());
        Some(question)
    }

    fn work(&self) -> Result<(), String> {
        let mut questions = std::iter::from_fn(|| self.next_question()).peekable();
        if questions.peek().is_none() {
            return Ok(());
        }
        let program = self.program.get_or_init(|| self.choice.find(&self.session)).as_ref()?;
        let mut engine = Engine::start(program, &self.is_closed)?;
        for question in questions {
            let lines = engine.answer(&question)?;
            let fresh = &self.session.fresh;
            fresh.write().unwrap_or_else(PoisonError::into_inner).insert(&question, engine.name.clone(), &lines);
            self.update(|state| {
                state.answered += 1;
                state.engine_name.get_or_insert_with(|| engine.name.to_string());
            });
        }
        Ok(())
    }
}
