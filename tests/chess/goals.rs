use proptest::prelude::*;
use shakmaty::{Bitboard, Square};
use tabiya::chess::{
    OverBudget, Turns,
    goal::{Outlook, outlook, par},
};

use crate::support::{position, seeded};

fn outlook_of(fen: &str, goal: &str) -> Result<Outlook, OverBudget> {
    let goal: Bitboard = goal.split(' ').map(|name| name.parse::<Square>().unwrap()).collect();
    outlook(&position(fen), Turns::Alone, goal, 2_000)
}

#[test]
fn a_goal_is_open_lost_or_needs_a_promotion() {
    for (fen, goal, expected) in [
        ("8/8/8/2p5/8/8/3P4/8 w", "d4 c5", Ok(Outlook::Open)),
        ("8/8/8/2pP4/8/8/8/8 w", "c5", Ok(Outlook::AfterPromotion)),
        ("8/8/8/3P4/8/8/8/8 w", "d8", Ok(Outlook::Open)),
        ("8/8/3p4/2pP4/8/8/8/8 w", "c5", Ok(Outlook::Lost)),
        ("8/8/8/8/3B4/8/8/8 w", "a1 a2", Ok(Outlook::Lost)),
        // Either star can be had, but not both.
        ("8/8/2p1p3/2ppp3/3P4/8/8/8 w", "c5 e5", Ok(Outlook::Lost)),
        ("8/8/8/8/8/8/8/1N6 w", "a1 a8 h1 h8 d4 e5 c2 g7 b6 f3 h4 a5", Ok(Outlook::Open)),
        ("8/8/8/8/8/8/8/B1B1B1B1 w", "a2", Err(OverBudget)),
    ] {
        assert_eq!(outlook_of(fen, goal), expected, "{goal} in {fen}");
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_goal_is_lost_exactly_when_it_has_no_par(
        walls in proptest::collection::vec(prop_oneof![Just("8"), Just("2p1p3"), Just("3p4"), Just("1ppp4")], 4),
        goal in proptest::collection::vec(16u32..64, 1..3),
    ) {
        let start = position(&format!("8/{}/8/3P4/8 w", walls.join("/")));
        let goal: Bitboard = goal.into_iter().map(Square::new).collect();
        let is_lost = outlook(&start, Turns::Alone, goal, usize::MAX) == Ok(Outlook::Lost);
        prop_assert_eq!(is_lost, par(&start, Turns::Alone, goal, usize::MAX) == Ok(None));
    }
}
