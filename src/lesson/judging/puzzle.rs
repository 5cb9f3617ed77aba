//! Whether a written solution is the solution.

use rustc_hash::{FxHashMap, FxHashSet};
use shakmaty::{Chess, Color, Move, Position as _};

use super::{
    Checked,
    compare::{BETTER, WIDTH, WINNING, Weighed, is_as_good, stands_out, weigh},
    sidelines::{Merit, Sideline, worse_moves},
    words,
};
use crate::{
    findings::{Code, Fault, list_of},
    formats::pgn::{NodeId, Ply},
    queries::{
        Queries, Unanswered,
        analysis::{Effort, Line, Oracle, played},
    },
};

// In winning chances.
const CLEAR_LOSS: f64 = 0.25;
/// Two searches that agree on this much need no third, unless the author has an answer to the refutation.
const PLAIN_LOSS: f64 = 0.5;
/// What the opponent's written reply must throw away for the solution to rest on it.
const GIFT: f64 = 0.4;

#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub start: &'a Chess,
    pub line: &'a [Ply],
    pub wrong_tries: &'a FxHashSet<NodeId>,
    /// Whether only one first move may work.
    pub is_unique: bool,
}

#[derive(Debug, Default)]
pub struct Judgement {
    pub checked: Checked,
    /// By the written move that they would replace.
    pub sidelines: FxHashMap<NodeId, Vec<Sideline>>,
}

/// A puzzle is one claim. `faults` gets at most one refuted move, since what follows it no longer matters.
pub fn judge_puzzle(queries: &Queries, written: Written, faults: &mut Vec<Fault>) -> Judgement {
    let judgement = Judgement { checked: Checked::Proved, sidelines: FxHashMap::default() };
    let (oracle, solver) = (queries.oracle(written.start), written.start.turn());
    let mut judge = Judge { oracle, solver, written, judgement, faults };
    match judge.line(written.start, written.line, false) {
        Ok(()) => return judge.judgement,
        Err(Stop::Unanswered(why)) => faults.push(why.at(written.line[0].span.clone())),
        Err(Stop::Refuted(fault)) => faults.push(fault),
        Err(Stop::NoClaim) => {}
    }
    Judgement::default()
}

enum Stop {
    Unanswered(Unanswered),
    Refuted(Fault),
    /// A null move, or a solution that its author marks as a mistake.
    NoClaim,
}

impl From<Unanswered> for Stop {
    fn from(why: Unanswered) -> Self {
        Stop::Unanswered(why)
    }
}

struct Judge<'a> {
    oracle: Oracle<'a>,
    solver: Color,
    written: Written<'a>,
    judgement: Judgement,
    faults: &'a mut Vec<Fault>,
}

/// One of the solver's moves.
#[derive(Clone, Copy)]
struct Step<'a> {
    chess: &'a Chess,
    m: Move,
    ply: &'a Ply,
    reply: Option<&'a Ply>,
    /// Whether it is a further answer, beside the main one.
    is_further: bool,
}

impl Judge<'_> {
    fn line(&mut self, start: &Chess, line: &[Ply], is_variation: bool) -> Result<(), Stop> {
        let mut chess = start.clone();
        for (index, ply) in line.iter().enumerate() {
            let m = ply.played.ok_or(Stop::NoClaim)?;
            let after = played(&chess, m);
            if chess.turn() == self.solver && !after.is_checkmate() {
                if ply.is_marked_bad() {
                    return Err(Stop::NoClaim);
                }
                let step =
                    Step { chess: &chess, m, ply, reply: line.get(index + 1), is_further: is_variation && index == 0 };
                self.step(step, Effort::Quick, false)?;
            }
            for variation in ply.variations.iter().filter(|line| !self.written.wrong_tries.contains(&line[0].id)) {
                self.line(&chess, variation, true)?;
            }
            chess = after;
        }
        Ok(())
    }

    fn step(&mut self, step: Step, effort: Effort, was_doubted: bool) -> Result<(), Stop> {
        let weighed = weigh(self.oracle, step.chess, step.m, effort)?;
        let deeper = effort.deeper().filter(|_| !weighed.is_exact());
        if let Some(fault) = self.doubt(step, &weighed, effort)? {
            let is_plain = was_doubted && weighed.loss() >= PLAIN_LOSS && !step.foresees(&weighed.played);
            return match deeper.filter(|_| !is_plain) {
                Some(deeper) => self.step(step, deeper, true),
                None => Err(Stop::Refuted(fault)),
            };
        }
        let is_obvious = weighed.stands_out() && weighed.played.score.centipawns() >= WINNING;
        if deeper.is_some() && effort == Effort::Quick && !is_obvious && weighed.rival.is_some() {
            return self.step(step, Effort::Careful, false);
        }
        let is_rivalled =
            !step.is_further && weighed.rival.as_ref().is_some_and(|rival| is_as_good(rival, &weighed.played));
        let equals = if is_rivalled { self.equals(step, &weighed.played)? } else { Vec::new() };
        // A first move that is no better than others may mean that the search has not yet seen the point.
        if let Some(deeper) = deeper.filter(|_| !equals.is_empty() || (is_rivalled && self.is_first(step))) {
            return self.step(step, deeper, false);
        }
        if !weighed.is_exact() {
            self.judgement.checked = Checked::Analysed;
        }
        if !step.is_further {
            self.answer_other_moves(step, &weighed, &equals)?;
        }
        Ok(())
    }

    fn doubt(&self, step: Step, weighed: &Weighed, effort: Effort) -> Result<Option<Fault>, Unanswered> {
        let (Step { chess, m, ply, .. }, line) = (step, &weighed.played);
        let fault = |code: Code, message: String| {
            let rival = weighed.rival.iter().filter(|_| !weighed.is_first_choice);
            Some(code.at(ply.span.clone(), message).hint(words::evidence(chess, [line].into_iter().chain(rival))))
        };
        let is_better = line.score.centipawns() >= BETTER;
        if weighed.loss() >= CLEAR_LOSS || weighed.gives_a_piece_away() {
            return Ok(fault(
                if is_better { Code::NotBest } else { Code::RefutedMove },
                words::mistake(chess, weighed),
            ));
        }
        let reply = step.reply.filter(|reply| !is_better && !reply.is_marked_bad() && !step.foresees(line));
        let (Some(reply), Some(&defence)) = (reply.and_then(|reply| reply.played), line.moves.get(1)) else {
            return Ok(None);
        };
        let after = played(chess, m);
        let promised = -self.oracle.after(&after, reply, effort.min(Effort::Careful))?.score;
        if promised.chances() - line.score.chances() < GIFT {
            return Ok(None);
        }
        let [reply, defence] = [reply, defence].map(|m| words::name(&after, m));
        Ok(fault(
            Code::RefutedMove,
            format!(
                "{}: the solution needs the mistake `{reply}`",
                match line.score.centipawns() <= -WINNING {
                    true => words::mistake(chess, weighed),
                    false => format!("`{}` is met by `{defence}`", ply.san),
                }
            ),
        ))
    }

    /// The other moves that do as well, if they are few. Where many do, the task is not to find the best move but the
    /// one that the lesson is about, and no other answers it.
    fn equals(&self, step: Step, own: &Line) -> Result<Vec<Line>, Unanswered> {
        let mut best = self.oracle.best(step.chess, WIDTH, Effort::Careful)?;
        let own = best.iter().find(|line| line.begins_with(step.m)).unwrap_or(own).clone();
        let are_few = best.last().is_some_and(|last| stands_out(&own, last));
        best.retain(|line| are_few && !line.begins_with(step.m) && is_as_good(line, &own));
        Ok(best)
    }

    fn answer_other_moves(&mut self, step: Step, weighed: &Weighed, equals: &[Line]) -> Result<(), Unanswered> {
        let Step { chess, ply, .. } = step;
        let written = |m| ply.variations.iter().map(|line| &line[0]).chain([ply]).find(|ply| ply.played == Some(m));
        let evidence = |line| words::evidence(chess, [line, &weighed.played]);
        let mut unwritten = Vec::new();
        for line in equals {
            match written(line.moves[0]) {
                Some(tried) if self.written.wrong_tries.contains(&tried.id) => {
                    let message = format!("`{}` is given as wrong, but it is as good as `{}`", tried.san, ply.san);
                    self.faults.push(Code::SecondSolution.at(tried.span.clone(), message).hint(evidence(line)));
                }
                Some(_) => {}
                None => unwritten.push(line),
            }
        }
        if let Some(first) = unwritten.first().filter(|_| self.written.is_unique && self.is_first(step)) {
            let names = list_of(unwritten.iter().map(|line| words::name(chess, line.moves[0])), "and");
            let verb = if unwritten.len() == 1 { "is" } else { "are" };
            let message = format!("this puzzle has a second solution: {names} {verb} as good as `{}`", ply.san);
            let hint = format!("{}\nchange the position, or allow it with `unique: false`", evidence(first));
            self.faults.push(Code::SecondSolution.at(ply.span.clone(), message).hint(hint));
        }
        let is_spoken_for = |m| written(m).is_some() || equals.iter().any(|line| line.begins_with(m));
        let worse = worse_moves(self.oracle, chess, &weighed.played, weighed.rival.as_slice(), is_spoken_for)?;
        let as_good = unwritten.iter().map(|line| Sideline { merit: Merit::AsGood, moves: vec![line.moves[0]] });
        self.judgement.sidelines.insert(ply.id, as_good.chain(worse).collect());
        Ok(())
    }

    fn is_first(&self, step: Step) -> bool {
        step.ply.id == self.written.line[0].id
    }
}

impl Step<'_> {
    /// Whether the author has written the reply that `line` gives.
    fn foresees(&self, line: &Line) -> bool {
        let replies =
            self.reply.into_iter().flat_map(|reply| reply.variations.iter().map(|line| &line[0]).chain([reply]));
        line.moves.get(1).is_some_and(|&best| replies.into_iter().any(|reply| reply.played == Some(best)))
    }
}
