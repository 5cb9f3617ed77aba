use shakmaty::{Bitboard, Color, Square};

use super::{
    Checker, Content, Figure, Kind,
    board::{BOARD_OPTIONS, FEN, REACH, RULES},
    values::{Form, OneOf, Opt, SIDES, SQUARE},
};
use crate::{
    chess::{OverBudget, Position, Rules, Turns},
    drawing::marks::{Ink, Mark},
    findings::Code,
    queries::{
        Queries,
        reach::{PAR_BUDGET, Par},
    },
};

pub const KIND: Kind = Kind {
    name: "explore",
    alias: None,
    options: &[BOARD_OPTIONS, &[&TURNS, &GOAL, &REACH, &RULES]],
    has_body: false,
    is_live: true,
    check,
};

const TURNS: Opt<OneOf<Option<Color>>> = Opt::new("turns", SIDES, "who moves");
const GOAL: Opt<Form<Square>> =
    Opt::new("goal", Form { wanted: "squares from a1 to h8", ..SQUARE }, "the squares to visit");

const MAX_GOALS: usize = 12;

pub struct Explore {
    pub turns: Turns,
    pub lit: Option<Square>,
    pub par: Option<u32>,
    /// Par after the reader switches a medieval board to today's rules.
    pub modern_par: Option<u32>,
}

fn check(checker: &mut Checker) -> Option<Vec<Figure>> {
    let (movers, goal) = (checker.options.get(&TURNS), checker.options.each(&GOAL));
    let mut picture = checker.board()?;
    let turns = if movers == Some(None) { Turns::Alternate } else { Turns::Alone };
    picture.position = picture.position.with_turn(movers.flatten().unwrap_or(picture.position.turn()));

    let position = &picture.position;
    let movers = position.board().by_color(position.turn());
    if movers.is_empty() {
        let fault =
            Code::NoMoves.at(checker.options.span_of(&FEN), format!("{} has no piece to move", position.turn()));
        return checker.fail(fault.hint(format!("add `turns: {}`", !position.turn())));
    }
    let lone_piece = movers.single_square().or((movers & !position.board().kings()).single_square());
    let lit = checker.reach(position).or(lone_piece.filter(|_| turns == Turns::Alone));

    let goal = Bitboard::from_iter(goal);
    let par = if goal.any() { Some(par(checker, position, turns, goal)?) } else { None };
    let modern_par = (goal.any() && position.rules() == Rules::Medieval)
        .then(|| fewest_moves(checker.queries(), &position.with_rules(Rules::Modern), turns, goal).ok().flatten());

    let dots = lit.map(|from| position.reach(from)).unwrap_or_default() & !goal;
    picture
        .marks
        .extend(dots.into_iter().map(|square| Mark::Dot(square, Ink::Green)).chain(goal.into_iter().map(Mark::Star)));
    Figure::still(picture, Content::Explore(Explore { turns, lit, par, modern_par: modern_par.flatten() }))
}

/// A cancelled build is thrown away, so it may count as over the budget.
fn fewest_moves(
    queries: &Queries,
    position: &Position,
    turns: Turns,
    goal: Bitboard,
) -> Result<Option<u32>, OverBudget> {
    queries.ask(Par { position, turns, goal }).map_or(Err(OverBudget), |par| *par)
}

fn par(checker: &mut Checker, position: &Position, turns: Turns, goal: Bitboard) -> Option<u32> {
    let span = checker.options.span_of(&GOAL);
    if goal.count() > MAX_GOALS {
        return checker.fail(Code::OverLimit.at(span, format!("a goal has at most {MAX_GOALS} squares")));
    }
    let queries = checker.queries();
    let search = |goal| fewest_moves(queries, position, turns, goal);
    match search(goal) {
        Ok(Some(par)) => Some(par),
        Ok(None) => checker.fail(match goal.into_iter().find(|&square| search(square.into()) == Ok(None)) {
            Some(square) => {
                Code::UnreachableGoal.at(span, format!("the goal cannot be met: no piece can ever reach {square}"))
            }
            None => {
                Code::UnreachableGoal.at(span, "the goal cannot be met: no series of moves visits all these squares")
            }
        }),
        Err(OverBudget) => checker.fail(
            Code::OverLimit
                .at(span, format!("finding par would pass the limit of {PAR_BUDGET} positions"))
                .hint("use fewer moving pieces or fewer goal squares"),
        ),
    }
}
