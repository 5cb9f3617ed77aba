//! The `blocks` of the JSON report: what was computed for each figure.

use serde_json::{Map, Value, json};
use shakmaty::Square;

use crate::{
    chess::{perft::Tally, practice::Task, san::san},
    drawing::Picture,
    labs::tour::shortest_path,
    lesson::{
        Course, Lesson,
        blocks::{Content, Figure, Kind, labs::queens::Queens},
    },
    text::Source,
};

pub type Entry = Map<String, Value>;

/// By file name, and then in source order.
pub fn entries(course: &Course) -> Vec<Entry> {
    let mut pages: Vec<_> = course.outline.pages.iter().map(|page| &page.source).zip(&course.lessons).collect();
    pages.sort_by_key(|(source, _)| &source.name);
    pages.into_iter().flat_map(|(source, lesson)| entries_of(lesson, source)).collect()
}

pub fn entries_of(lesson: &Lesson, source: &Source) -> impl Iterator<Item = Entry> {
    lesson.placed_blocks().flat_map(move |(block, start)| {
        block.figures.iter().map(move |figure| {
            let mut entry = entry(block.kind, &figure.picture, facts(figure));
            entry.extend(figure.exercise().map(|exercise| ("exercise".into(), json!(exercise.identity))));
            entry.insert("file".into(), source.name.as_str().into());
            entry.insert("line".into(), source.line_of(start).into());
            entry
        })
    })
}

pub fn entry(kind: &Kind, picture: &Picture, facts: Value) -> Entry {
    let mut entry = Map::from_iter([("kind".into(), kind.name.into()), ("fen".into(), picture.position.fen().into())]);
    if let Value::Object(facts) = facts {
        entry.extend(facts);
    }
    entry
}

/// The fields that a kind adds.
pub fn facts(figure: &Figure) -> Value {
    let listed = |squares: &[Square]| squares.iter().map(Square::to_string).collect::<Vec<_>>();
    match &figure.content {
        Content::Diagram(diagram) => diagram.reach.map_or(Value::Null, |reach| json!({ "reach": reach })),
        Content::Game(replay) => {
            json!({ "fen": replay.game.start.fen(), "final_fen": figure.end.position.fen(), "plies": replay.game.line.len() })
        }
        Content::Explore(explore) => explore.par.map_or(Value::Null, |par| json!({ "par": par })),
        Content::Puzzle(puzzle) => {
            let solutions: Vec<_> = puzzle.solution.keys.iter().map(|&m| san(&puzzle.start, m)).collect();
            json!({ "solutions": solutions, "checked": puzzle.judgement.checked })
        }
        Content::Practice(practice) => {
            let Task { goal, side, within } = practice.task;
            json!({ "goal": goal.name(), "side": side.to_string(), "within": within, "checked": practice.checked })
        }
        Content::Drill(drill) => json!({ "side": drill.side.to_string(), "positions": drill.positions() }),
        Content::Play(_) | Content::SetUp(_) => Value::Null,
        Content::Quiz(quiz) => {
            json!({ "question": quiz.question, "answers": quiz.right_answers(), "choices": quiz.choices().len(), "board": quiz.has_board })
        }
        Content::Guess(guess) => json!({
            "fen": guess.game.start.fen(),
            "final_fen": figure.end.position.fen(),
            "plies": guess.game.line.len(),
            "guess": guess.side.to_string(),
            "guesses": guess.questions.len(),
        }),
        Content::Perft(table) => {
            let row = |(row, depth): (&Tally, u32)| json!({ "depth": depth, "nodes": row.nodes, "checkmates": row.checkmates });
            json!({ "rows": table.rows.iter().zip(1..).map(row).collect::<Vec<_>>() })
        }
        Content::Tour(tour) => json!({ "route": listed(tour.route.squares()), "closed": tour.route.is_closed() }),
        Content::Distance(distance) => {
            let path = shortest_path(distance.from, distance.to);
            json!({ "route": listed(&path), "distance": path.len() - 1 })
        }
        Content::Queens(_) => json!({ "rows": Queens::counts() }),
        // Counts are strings, since most JSON readers would round them.
        Content::Rice(rice) => {
            json!({ "square": rice.square, "grains": rice.grains().to_string(), "total": rice.total().to_string() })
        }
        Content::Shannon(games) => {
            json!({ "branching": games.branching, "plies": games.plies, "digits": games.digits() })
        }
    }
}
