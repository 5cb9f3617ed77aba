//! What the tables and the engine add to a puzzle.

use shakmaty::{Chess, Position as _};

use super::solution::{Claim, Solution};
use crate::{
    chess::{Position, mate::Verdict},
    findings::{Code, Fault},
    formats::pgn::Ply,
    lesson::{
        blocks::board::needs_possible_position,
        judging::{self, Checked, Judgement, Merit, Written},
    },
    queries::{Queries, Unanswered},
};

/// A puzzle with one of these has been told what is wrong with it.
const ALREADY_REFUTED: [&str; 3] = ["missed-mate", "unforced-mate", "good-move-refused"];

/// The moves of `solution: auto`. There are none if `faults` has been told why, for the caller to place.
pub fn found_line(start: &Position, queries: &Queries, faults: &mut Vec<Fault>) -> Vec<Ply> {
    let Some(chess) = start.standard() else {
        faults.push(needs_possible_position(start, 0..0, "`solution: auto`"));
        return Vec::new();
    };
    match judging::find_solution(queries, chess) {
        Ok(Ok(moves)) => return Ply::series(start, &moves),
        Ok(Err(doubt)) => {
            faults.push(Code::NoSolution.at(0..0, format!("this is no puzzle: {}", doubt.message)).hint(doubt.hint));
        }
        Err(Unanswered::NotAnalysed) => {
            let fault = Code::NoSolution.at(0..0, "this puzzle has no solution yet, and is not set until it has");
            faults.extend([fault.hint("run `tabiya analyse`").warning(), Unanswered::NotAnalysed.at(0..0)]);
        }
        Err(why) => faults.push(why.at(0..0)),
    }
    Vec::new()
}

/// Adds the first moves that are as good as the written one to the solution's keys.
pub fn judge(
    start: &Position,
    solution: &mut Solution,
    claim: Claim,
    is_analysed: bool,
    queries: &Queries,
    faults: &mut Vec<Fault>,
) -> Judgement {
    let is_refuted = faults.iter().any(|fault| ALREADY_REFUTED.contains(&fault.code.name()));
    let Some(chess) = start.standard().filter(|_| !solution.line.is_empty() && !is_refuted) else {
        return Judgement::default();
    };
    let is_proved = claim.mate.is_some() || forces_mate(chess, solution, queries);
    let mut judgement =
        Judgement { checked: if is_proved { Checked::Proved } else { Checked::Legal }, ..Judgement::default() };
    if !is_analysed {
        return judgement;
    }
    if !is_proved {
        let written =
            Written { start: chess, line: &solution.line, wrong_tries: &solution.wrong_tries, is_unique: claim.unique };
        judgement = judging::judge_puzzle(queries, written, faults);
    }
    if judgement.checked != Checked::Legal {
        judging::judge_signs(queries, start, &solution.line, |position| position.turn() == start.turn(), faults);
    }
    for sideline in judgement.sidelines.get(&solution.line[0].id).into_iter().flatten() {
        if sideline.merit == Merit::AsGood && !solution.keys.contains(&sideline.moves[0]) {
            solution.keys.push(sideline.moves[0]);
        }
    }
    judgement
}

/// Whether the main line is a short mate that no defence escapes.
fn forces_mate(start: &Chess, solution: &Solution, queries: &Queries) -> bool {
    let Some(moves) = solution.mates_within else { return false };
    let mut chess = start.clone();
    solution.line.iter().zip(0..).all(|(ply, index)| {
        let Some(m) = ply.played else { return false };
        let mates = || matches!(queries.verdict(&chess, m, moves - index / 2).as_deref(), Ok(Verdict::Mates(_)));
        let holds = index % 2 == 1 || ply.san.ends_with('#') || mates();
        chess.play_unchecked(m);
        holds
    })
}
