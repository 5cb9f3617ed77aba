//! One UCI engine. Each question starts from a clean slate, so its answer does not depend on what was asked before.

use std::{
    env,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::RecvTimeoutError,
    },
    time::{Duration, Instant},
};

use shakmaty::{CastlingMode, EnPassantMode, Position as _};

use super::{process::Process, program::Program, replies::Replies};
use crate::{
    findings::brief,
    formats::lock::{Line, Question, engine_name},
};

/// Seconds to start, or to begin a search, unless `TABIYA_ENGINE_TIMEOUT` says otherwise.
const PATIENCE: f64 = 15.0;
/// A search may take as long again for each of this many nodes: many times what a slow, busy machine needs.
const NODES_A_WAIT: f64 = 200_000.0;
/// How often a waiting thread looks whether it is still wanted.
const GLANCE: Duration = Duration::from_millis(50);

pub struct Engine<'a> {
    pub name: Arc<str>,
    program: &'a Program,
    process: Process,
    /// In lower case.
    options: Vec<String>,
    is_dismissed: &'a AtomicBool,
}

impl<'a> Engine<'a> {
    pub fn start(program: &'a Program, is_dismissed: &'a AtomicBool) -> Result<Self, String> {
        let process = Process::start(program.command()).map_err(|error| program.cannot_start(error))?;
        let mut engine = Engine { name: engine_name(""), program, process, options: Vec::new(), is_dismissed };
        let (mut name, mut options) = (engine_name(""), Vec::new());
        let read = |line: &str| {
            if let Some(given) = line.strip_prefix("id name ") {
                name = engine_name(given);
            }
            let option = line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "));
            options.extend(option.filter(|_| options.len() < 1000).map(|(name, _)| name.to_lowercase()));
        };
        engine
            .converse("uci", "uciok", 0, read)
            .map_err(|how| program.failed(&format!("{how}; is it a UCI engine?")))?;
        (engine.name, engine.options) = (name, options);
        engine.set("Threads", 1);
        engine.set("Hash", 16);
        Ok(engine)
    }

    pub fn answer(&mut self, question: &Question) -> Result<Vec<Line>, String> {
        self.search(question)
            .map_err(|how| self.program.failed(&format!("{how}\nit was asked about {} 1", question.position())))
    }

    fn search(&mut self, question: &Question) -> Result<Vec<Line>, String> {
        let castling = CastlingMode::detect(&question.chess.to_setup(EnPassantMode::Legal));
        self.set("UCI_Chess960", castling.is_chess960());
        self.set("MultiPV", question.count);
        self.process.say("ucinewgame");
        self.converse("isready", "readyok", 0, |_| {})?;
        self.process.say(&format!("position fen {} 1", question.position()));
        let mut replies = Replies::new(question);
        self.converse(&format!("go nodes {}", question.nodes), "bestmove", question.nodes, |line| replies.read(line))?;
        replies.finish()
    }

    fn set(&mut self, option: &str, value: impl std::fmt::Display) {
        if self.options.contains(&option.to_lowercase()) {
            self.process.say(&format!("setoption name {option} value {value}"));
        }
    }

    /// Says `command`, and reads up to and with the line that starts with `last_word`.
    fn converse(
        &mut self,
        command: &str,
        last_word: &str,
        nodes: u64,
        mut read: impl FnMut(&str),
    ) -> Result<(), String> {
        let patience = env::var("TABIYA_ENGINE_TIMEOUT").ok().and_then(|seconds| seconds.parse().ok());
        let allowed =
            patience.filter(|&seconds| seconds > 0.0).unwrap_or(PATIENCE) * (1.0 + nodes as f64 / NODES_A_WAIT);
        let (started, mut last) = (Instant::now(), String::new());
        self.process.say(command);
        let how = loop {
            match self.process.hear(GLANCE) {
                Ok(line) if line.split(' ').next() == Some(last_word) => {
                    read(&line);
                    return Ok(());
                }
                Ok(line) => {
                    read(&line);
                    last = line;
                }
                Err(RecvTimeoutError::Disconnected) => {
                    break format!("stopped ({}) before it answered `{command}`", self.process.ending());
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if started.elapsed().as_secs_f64() > allowed || self.is_dismissed.load(Relaxed) {
                break format!("did not answer `{command}` within {allowed:.0} s (`TABIYA_ENGINE_TIMEOUT`)");
            }
        };
        Err(if last.is_empty() { how } else { format!("{how}, and last said `{}`", brief(&last).escape_debug()) })
    }
}
