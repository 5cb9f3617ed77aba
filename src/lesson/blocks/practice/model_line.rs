//! Whether the board would accept the moves that the author gives as the solution.

use shakmaty::Position as _;

use super::verdict::{Method, with_exact_judge};
use crate::{
    chess::{
        practice::{End, Flaw, Opinion, Run},
        san::san,
    },
    findings::{Code, Fault},
    formats::pgn::Ply,
    lesson::judging::in_reach,
    queries::{Queries, Unanswered},
};

const ON_PURPOSE: &str = "mend the line, or mark the move with `?` if it errs on purpose";

/// The first of the pupil's moves that throws the goal away.
pub fn fault(start: &Run, line: &[Ply], method: Method, queries: &Queries) -> Option<Fault> {
    let steps = pupils_steps(start, line);
    let first = steps.first()?.0;
    let found = match method {
        Method::Engine => by_engine(&steps, queries),
        _ => by_proof(start, &steps, queries),
    };
    found.unwrap_or_else(|why| Some(why.at(first.span.clone())))
}

/// Each of the pupil's moves with the run after it, until the exercise ends or the line stops being a model.
fn pupils_steps<'a>(start: &Run, line: &'a [Ply]) -> Vec<(&'a Ply, Run)> {
    let (mut run, mut steps) = (start.clone(), Vec::new());
    for ply in line {
        let is_pupils = run.is_pupils_turn();
        let Some(m) = ply.played.filter(|_| run.end().is_none() && !(is_pupils && ply.is_marked_bad())) else { break };
        run.history.play(m);
        steps.extend(is_pupils.then(|| (ply, run.clone())));
    }
    steps
}

fn spoils(ply: &Ply, why: &str) -> Fault {
    Code::RefutedMove.at(ply.span.clone(), format!("`{}` throws the goal away: {why}", ply.san)).hint(ON_PURPOSE)
}

/// Where the rules alone decide: `Some(None)` if in the pupil's favour.
fn by_the_rules(ply: &Ply, run: &Run) -> Option<Option<Fault>> {
    let end = run.end()?;
    match end {
        End::Game(_) if run.is_success(end) => Some(None),
        End::Game(_) if run.history.current.is_stalemate() => Some(Some(spoils(ply, "it is stalemate"))),
        End::Game(_) => Some(Some(spoils(ply, "the game is drawn"))),
        End::OutOfMoves => Some(Some(spoils(ply, "the moves have run out"))),
        _ => None,
    }
}

fn by_proof(start: &Run, steps: &[(&Ply, Run)], queries: &Queries) -> Result<Option<Fault>, Unanswered> {
    with_exact_judge(start, queries, |judge| {
        for (ply, run) in steps {
            if let Some(ruling) = by_the_rules(ply, run) {
                return Ok(ruling);
            }
            let Opinion { flaw: Some(flaw), moves, .. } = judge(run)? else { continue };
            let outcome = match flaw {
                Flaw::Draws => "it only draws",
                Flaw::Loses => "it loses",
                Flaw::Slow => "it is too slow",
                Flaw::FiftyMoves => "it is too slow for the fifty-move rule",
            };
            let reply = moves.first().map(|&m| format!(" after `{}`", san(&run.history.current.clone().into(), m)));
            return Ok(Some(spoils(ply, &(outcome.to_owned() + &reply.unwrap_or_default()))));
        }
        Ok(None)
    })
}

fn by_engine(steps: &[(&Ply, Run)], queries: &Queries) -> Result<Option<Fault>, Unanswered> {
    for (ply, run) in steps {
        if let Some(ruling) = by_the_rules(ply, run) {
            return Ok(ruling);
        }
        if let Err(doubt) = in_reach(queries, &run.history.current, run.task)? {
            return Ok(Some(spoils(ply, &doubt.message).hint(doubt.hint)));
        }
    }
    Ok(None)
}
