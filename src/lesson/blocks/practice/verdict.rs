//! Whether a practice position's goal can be reached, and who can tell.

use shakmaty::{Chess, Color, Move, Position};

use crate::{
    chess::{
        OverBudget,
        mate::MAX_MOVES,
        practice::{ByTables, Flaw, Goal, Opinion, Run, by_prover, may_promote},
        san::san,
        tables::{Material, Tables},
    },
    findings::{Code, Fault},
    lesson::judging::{Checked, in_reach},
    queries::{
        Keeping, Queries, Unanswered,
        analysis::{Line, Score},
    },
};

/// The search for a promotion in time gives up after this many, and the goal is then not proved.
const RACE_POSITIONS: u32 = 1_000_000;

/// What judges the pupil's moves.
#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    Tables,
    Prover,
    Engine,
}

impl Method {
    pub fn name(self) -> &'static str {
        ["tables", "prover", "engine"][self as usize]
    }
}

pub struct Verdict {
    pub method: Method,
    pub checked: Checked,
    /// Best play, as far as it is known.
    pub line: Vec<Move>,
}

/// The first opinion of a run, and best play from there.
type Proof = (Opinion, Vec<Move>);

/// Faults that leave an exercise to publish go to `doubts`.
pub fn of(run: &Run, queries: &Queries, doubts: &mut Vec<Fault>) -> Result<Verdict, Fault> {
    let (chess, task) = (&run.history.current, run.task);
    if run.end().is_some() {
        return Err(Code::NoMoves.at(0..0, "the game is already over in this position"));
    }
    if let Some(why) = why_hopeless(run) {
        return Err(Code::UnreachableGoal.at(0..0, out_of_reach(run, &why)));
    }
    let method = match Material::of(chess) {
        Some(_) => Method::Tables,
        None if task.goal == Goal::Mate && task.within.is_some_and(|moves| moves <= MAX_MOVES) => Method::Prover,
        None => return Ok(by_engine(run, queries, doubts)),
    };
    let key = ("practice", task, chess, chess.halfmoves(), queries.limits.mate_positions);
    let prove = || with_exact_judge(run, queries, |judge| play_out(run, judge));
    let proof = queries.ask_with(key, Keeping::Session, prove).map_err(|why| why.at(0..0))?;
    let (opinion, line) = &*proof;
    match opinion.flaw {
        Some(flaw) => Err(refusal(run, flaw, queries)),
        None => {
            let checked = if opinion.is_sure { Checked::Proved } else { Checked::Legal };
            Ok(Verdict { method, checked, line: line.clone() })
        }
    }
}

fn by_engine(run: &Run, queries: &Queries, doubts: &mut Vec<Fault>) -> Verdict {
    let (chess, task) = (&run.history.current, run.task);
    match in_reach(queries, chess, task) {
        Ok(Ok(Line { score, moves, .. })) => {
            // A good score does not show that a deadline can be met.
            let is_shown = match (task.goal, task.within, score) {
                (Goal::Mate, Some(within), Score::Mates(moves) | Score::Mated(moves)) => moves <= within,
                (Goal::Mate | Goal::Promote, Some(_), _) => false,
                _ => true,
            };
            if is_shown {
                return Verdict { method: Method::Engine, checked: Checked::Analysed, line: moves };
            }
        }
        Ok(Err(doubt)) => doubts.push(Code::DoubtfulGoal.at(0..0, out_of_reach(run, &doubt.message)).hint(doubt.hint)),
        Err(why) => doubts.push(why.at(0..0)),
    }
    Verdict { method: Method::Engine, checked: Checked::Legal, line: Vec::new() }
}

fn name(side: Color) -> &'static str {
    side.fold_wb("White", "Black")
}

fn out_of_reach(run: &Run, why: &str) -> String {
    let aim = if run.task.goal == Goal::Draw { "hold the draw" } else { run.task.goal.name() };
    let is_deadline = matches!(run.task.goal, Goal::Mate | Goal::Promote);
    let time = run.task.within.filter(|_| is_deadline).map(|moves| format!(" in {moves}")).unwrap_or_default();
    format!("{} cannot {aim}{time}: {why}", name(run.task.side))
}

/// What needs no search.
fn why_hopeless(run: &Run) -> Option<String> {
    let (chess, side) = (&run.history.current, run.task.side);
    match run.task.goal {
        Goal::Promote if chess.board().by_piece(side.pawn()).is_empty() => Some(format!("{} has no pawn", name(side))),
        Goal::Promote if run.task.within.is_some_and(|moves| !may_promote(chess, side, moves)) => {
            Some("no pawn is near enough to the last rank".to_owned())
        }
        Goal::Draw => None,
        _ => chess.has_insufficient_material(side).then(|| format!("{} has too little to mate with", name(side))),
    }
}

/// Gives its opinion of any run that goes on from one start.
pub(super) type ExactJudge<'a> = &'a mut dyn FnMut(&Run) -> Result<Opinion, OverBudget>;

/// For a `start` whose method is the tables or the prover.
pub(super) fn with_exact_judge<T>(
    start: &Run,
    queries: &Queries,
    work: impl FnOnce(ExactJudge) -> Result<T, OverBudget>,
) -> Result<T, Unanswered> {
    let Some(material) = Material::of(&start.history.current) else {
        let (moves, budget) = (start.task.within.unwrap_or(0), queries.limits.mate_positions);
        return queries.with_prover(moves, budget, |prover| work(&mut |run| by_prover(run, prover)));
    };
    let mut tables = Tables::default();
    for material in material.with_all_dependencies() {
        tables.insert(queries.table(material)?);
    }
    let mut judge = ByTables::new(&tables, RACE_POSITIONS);
    let done = work(&mut |run| Ok(judge.opinion(run).expect("every table that play can reach is there")));
    Ok(done.expect("the tables have no budget"))
}

fn play_out(start: &Run, opinion_of: ExactJudge) -> Result<Proof, OverBudget> {
    let first = opinion_of(start)?;
    let (mut run, mut line) = (start.clone(), Vec::new());
    let mut next = first.moves.first().copied().filter(|_| first.flaw.is_none());
    while let Some(m) = next {
        line.push(m);
        run.history.play(m);
        next = if run.end().is_some() { None } else { opinion_of(&run)?.moves.first().copied() };
    }
    Ok((first, line))
}

fn refusal(run: &Run, flaw: Flaw, queries: &Queries) -> Fault {
    let (chess, side) = (&run.history.current, run.task.side);
    let to_mate = queries.exact_value(chess).ok().flatten().and_then(|value| value.moves());
    let why = match (flaw, to_mate) {
        (Flaw::Draws, None) => "the position is a draw".to_owned(),
        (Flaw::Loses, Some(moves)) => format!("{} mates in {moves}", name(!side)),
        (Flaw::FiftyMoves, _) => "the fifty-move rule draws first".to_owned(),
        (Flaw::Slow, Some(moves)) if run.task.goal == Goal::Mate => {
            format!("against the best defence it takes {moves}")
        }
        (Flaw::Slow, _) if run.task.goal == Goal::Mate => "there is a defence to every try".to_owned(),
        (Flaw::Slow, _) => "against the best defence it takes longer".to_owned(),
        _ => "there is no win".to_owned(),
    };
    let hint = match flaw {
        Flaw::Slow => "raise `within`, or leave it out".to_owned(),
        Flaw::FiftyMoves => "set the FEN's fifth field, the count of moves since a capture, to 0".to_owned(),
        _ => format!(
            "{} is to move{}; check the position, `goal` and `side`",
            name(chess.turn()),
            best_move(chess, queries)
                .filter(|_| !run.is_pupils_turn())
                .map_or(String::new(), |m| format!(" and has `{m}`"))
        ),
    };
    Code::UnreachableGoal.at(0..0, out_of_reach(run, &why)).hint(hint)
}

fn best_move(chess: &Chess, queries: &Queries) -> Option<String> {
    let &(best, _) = queries.exact_moves(chess).ok()??.first()?;
    Some(san(&chess.clone().into(), best))
}
