//! Reads what an engine says during one search.

use shakmaty::{Chess, Move, Position as _, uci::UciMove};

use crate::{
    findings::brief,
    formats::lock::{Line, Question, Score},
};

/// Enough to see an exchange through.
const PLIES_KEPT: usize = 7;

/// One `info` line with a score and moves.
struct Info {
    depth: u32,
    /// From 1.
    rank: usize,
    /// `None` if the score is only a bound.
    line: Option<Line>,
}

pub struct Replies<'a> {
    question: &'a Question,
    /// The lines since the last one of rank 1.
    latest: Vec<Info>,
    /// The last whole set of lines of each of the two greatest depths.
    whole: Vec<(u32, Vec<Line>)>,
    nonsense: Option<String>,
}

impl<'a> Replies<'a> {
    pub fn new(question: &'a Question) -> Self {
        Replies { question, latest: Vec::new(), whole: Vec::new(), nonsense: None }
    }

    pub fn read(&mut self, text: &str) {
        let words: Vec<&str> = text.split_whitespace().take_while(|&word| word != "string").collect();
        let chess = &self.question.chess;
        let is_sound = match words[..] {
            ["bestmove", ref rest @ ..] => rest.first().and_then(|word| legal_move(chess, word)).is_some(),
            ["info", ..] if words.contains(&"pv") && words.contains(&"score") => {
                read_info(chess, &words).map(|info| self.add(info)).is_some()
            }
            _ => true,
        };
        if !is_sound {
            self.nonsense.get_or_insert_with(|| brief(text).escape_debug().to_string());
        }
    }

    fn add(&mut self, info: Info) {
        if info.rank == 1 {
            self.latest.clear();
        }
        if info.rank != self.latest.len() + 1 || info.rank > self.question.count {
            return;
        }
        let depth = info.depth;
        self.latest.push(info);
        if let Some(lines) = self.latest_lines().filter(|_| self.latest.iter().all(|info| info.depth == depth)) {
            self.whole.retain(|&(earlier, _)| earlier < depth);
            self.whole.drain(..self.whole.len().saturating_sub(1));
            self.whole.push((depth, lines));
        }
    }

    fn latest_lines(&self) -> Option<Vec<Line>> {
        let lines: Vec<Line> = self.latest.iter().map(|info| info.line.clone()).collect::<Option<_>>()?;
        let is_new =
            |(index, line): (usize, &Line)| !lines[..index].iter().any(|other| other.begins_with(line.moves[0]));
        (lines.len() == self.question.count && lines.iter().enumerate().all(is_new)).then_some(lines)
    }

    /// The last lines if they are whole, and else those of the last depth that was finished. What an engine says in
    /// the middle of a depth depends on the clock, and would make the lock differ from run to run.
    pub fn finish(self) -> Result<Vec<Line>, String> {
        if let Some(text) = &self.nonsense {
            return Err(format!("talked nonsense: `{text}` does not fit the position"));
        }
        let unfinished = self.latest.first().map_or(0, |info| info.depth);
        let finished = self.whole.iter().rev().find(|(depth, _)| *depth < unfinished).or(self.whole.last());
        self.latest_lines().or(finished.map(|(_, lines)| lines.clone())).ok_or_else(|| match self.latest.len() {
            0 => "gave a move with no score, which is of no use for analysis".to_owned(),
            _ => format!("did not give the {} best moves; it needs the UCI option `MultiPV`", self.question.count),
        })
    }
}

fn legal_move(chess: &Chess, word: &str) -> Option<Move> {
    word.parse::<UciMove>().ok()?.to_move(chess).ok()
}

fn read_info(chess: &Chess, words: &[&str]) -> Option<Info> {
    let after = |name: &str| words.iter().position(|&word| word == name).map_or(&[][..], |at| &words[at + 1..]);
    let score = match after("score") {
        ["cp", number, ..] => Score::Centipawns(number.parse().ok()?),
        ["mate", number, ..] => match number.parse::<i32>().ok()? {
            moves @ 1.. => Score::Mates(moves.unsigned_abs()),
            moves => Score::Mated(moves.unsigned_abs()),
        },
        _ => return None,
    };
    let mut position = chess.clone();
    let play = |word: &&str| legal_move(&position, word).inspect(|&m| position.play_unchecked(m));
    // The tail of a line may come from the engine's hash table, and need not be legal.
    let moves: Vec<Move> = after("pv").iter().take(PLIES_KEPT).map_while(play).collect();
    let is_bound = words.contains(&"lowerbound") || words.contains(&"upperbound");
    let number = |name| after(name).first().map_or(Some(1), |word| word.parse::<u32>().ok());
    let (depth, rank) = (number("depth")?, number("multipv")? as usize);
    (!moves.is_empty()).then(|| Info { depth, rank, line: (!is_bound).then_some(Line { score, moves, engine: None }) })
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;
    use crate::formats::lock::Lock;

    fn question() -> Question {
        Question { chess: Chess::new(), nodes: 1000, count: 2 }
    }

    fn read(transcript: &str) -> Result<Vec<Line>, String> {
        let question = question();
        let mut replies = Replies::new(&question);
        transcript.lines().for_each(|line| replies.read(line));
        replies.finish()
    }

    const DEPTH_8: &str = "info string pv score\ninfo depth 8 multipv 1 score cp 30 nodes 9 pv e2e4 e7e5 e1e8
        info depth 8 multipv 2 score mate -2 pv f2f3\ninfo depth 9 currmove d2d4\n";

    #[test]
    fn a_depth_that_ends_on_a_bound_is_left_out_whatever_was_said_during_it() {
        let during = "info depth 9 multipv 1 score cp 41 pv d2d4\ninfo depth 9 multipv 2 score cp 5 pv e2e4\n";
        let end = "info depth 9 multipv 1 score cp 90 lowerbound pv d2d4\ninfo depth 8 multipv 2 score cp 30 pv e2e4\n";
        for transcript in [[DEPTH_8, "", ""], [DEPTH_8, "", end], [DEPTH_8, during, end]] {
            let lines = read(&(transcript.concat() + "bestmove d2d4")).unwrap();
            let found: Vec<_> = lines.iter().map(|line| (line.score, line.moves.len())).collect();
            assert_eq!(found, [(Score::Centipawns(30), 2), (Score::Mated(2), 1)]);
        }
    }

    #[test]
    fn what_does_not_fit_is_refused() {
        for (last, why) in
            [("bestmove e2e5", "nonsense"), ("bestmove", "nonsense"), ("info score cp x pv e2e4", "nonsense")]
        {
            assert!(read(&format!("{DEPTH_8}{last}")).unwrap_err().contains(why), "{last}");
        }
        assert!(read("bestmove e2e4").unwrap_err().contains("no score"));
        assert!(read("info score cp 1 pv e2e4\nbestmove e2e4").unwrap_err().contains("MultiPV"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn any_reply_is_refused_or_survives_the_lock(
            transcript in "(info (depth [0-3] )?multipv [12] score (cp|mate) (-?[0-9]{1,3}|-2147483648|2147483647)( upperbound)? \
                pv (e2e4|d2d4|g1f3)( e7e5| 0000| e1g1| é)?\n){1,6}"
        ) {
            if let Ok(lines) = read(&transcript) {
                let mut lock = Lock::default();
                lock.insert(&question(), "x".into(), &lines);
                let back = Lock::read(lock.to_string().as_bytes()).0.get(&question()).unwrap();
                prop_assert!(back.iter().zip(&lines).all(|(a, b)| (a.score, &a.moves) == (b.score, &b.moves)));
            }
        }
    }
}
