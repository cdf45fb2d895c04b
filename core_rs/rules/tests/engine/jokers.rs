//! Jokers, flipped and played.

use crate::game::{Game, TEN_JUNK, cards, game};

fn with_jokers(hand_joker: &str) -> Game {
    let game = game("matgo").rule("jokers", "X2 Y2 X3").rule("hand_joker", hand_joker);
    game.hands("X2 07A | 11B").piles("| 01J 02J 03J 04J").table("06R")
}

#[test]
fn flipped_jokers_are_captured_and_steal_only_if_listed() {
    let game = with_jokers("flip").stock("Y2 X3 06J");
    assert_eq!(game.run("play 07A").pile(0), cards("06R 06J Y2 X3"));
    let played = game.rule("steals", "joker").run("play 07A");
    assert_eq!((played.pile(1), played.named_events()), (cards("03J 04J"), vec![]));
}

#[test]
fn bury_jokers_leaves_them_under_the_ppeok_for_whoever_takes_it() {
    let game = with_jokers("flip").hands("07A | 07K 11B").table("06R 07R").stock("Y2 07J");
    assert_eq!(game.run("play 07A").pile(0), cards("Y2"));
    let burying = game.rule("bury_jokers", true).rule("steals", "joker").piles("01J 02J |");
    assert_eq!(burying.run("play 07A").round.table(), cards("06R 07A 07R 07J Y2"));
    assert_eq!(burying.run("play 07A, play 07K").pile(1), cards("07A 07R 07J 07K Y2 01J"));
}

#[test]
fn with_flip_the_stock_plays_for_the_joker() {
    let played = with_jokers("flip").stock("06J 10A").run("play X2");
    assert_eq!((played.pile(0), played.round.table()), (cards("X2 06R 06J"), cards("10A")));
    assert_eq!(played.awaiting(), "play 1");
}

#[test]
fn jokers_met_in_finding_the_played_card_are_never_buried() {
    let played =
        with_jokers("flip").rule("bury_jokers", true).stock("Y2 06J X3 06K").run("play X2");
    assert_eq!((played.pile(0), played.round.table()), (cards("X2 Y2"), cards("06R 06J 06K X3")));
}

#[test]
fn jokers_alone_make_no_sweep() {
    let played = with_jokers("flip").table("").stock("Y2").run("play X2");
    assert_eq!((played.pile(0), played.named_events()), (cards("X2 Y2"), vec![]));
}

#[test]
fn with_draw_the_player_takes_any_top_card_and_acts_again() {
    let played = with_jokers("draw").stock("X3 10A").run("play X2");
    assert_eq!((played.hand(0), played.awaiting()), (cards("07A X3"), "play 0".into()));
    assert_eq!(played.round.view(None).seats[0].turns_taken, 1);
}

#[test]
fn a_drawing_joker_steals_at_once_and_not_again_at_the_turns_end() {
    let game = with_jokers("draw").rule("steals", "joker").stock("10A 12A");
    assert_eq!(game.run("play X2").pile(0), cards("X2 01J"));
    assert_eq!(game.run("play X2, play 07A").pile(0), cards("X2 01J"));
}

#[test]
fn a_drawing_joker_asks_no_go_or_stop_and_may_pass_the_turn_on() {
    let game = with_jokers("draw").rule("target", 1).piles(&format!("{TEN_JUNK} |"));
    assert_eq!(game.run("play X2").awaiting(), "play 0");
    assert_eq!(game.hands("X2 | 11B").run("play X2").awaiting(), "play 1");
    assert_eq!(game.hands("X2 |").run("play X2").points(), [0, 0]);
}
