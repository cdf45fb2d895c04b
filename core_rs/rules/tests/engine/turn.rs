//! Laying cards, and the feats that come of it.

use gostop_core::{Event, Feat, Ppeok};
use serde_json::json;

use crate::game::{Game, cards, game, seat};

/// Seat 0 is about to play the boar, and seat 1 has junk to lose.
fn boar(preset: &str) -> Game {
    game(preset).hands("07A 12A | 11B").piles("| 01J 02J 03J 04J")
}

#[test]
fn a_card_with_no_match_stays_and_one_match_is_captured() {
    let played = boar("matgo").table("10A 06R").stock("10J").run("play 07A");
    assert_eq!(played.round.table(), cards("06R 07A"));
    assert_eq!(played.pile(0), cards("10A 10J"));
    assert_eq!(played.awaiting(), "play 1");
}

#[test]
fn two_matches_ask_for_a_choice_and_a_turn_may_ask_twice() {
    let game = boar("matgo").table("07R 07J 10A 10R").stock("10J");
    assert_eq!(game.run("play 07A").legal(), "choose 07R, choose 07J");
    assert_eq!(game.run("play 07A, choose 07J").legal(), "choose 10A, choose 10R");
    let played = game.run("play 07A, choose 07J, choose 10A");
    assert_eq!(played.pile(0), cards("07A 07J 10A 10J"));
    assert_eq!(played.round.table(), cards("07R 10R"));
}

#[test]
fn the_stock_is_flipped_before_a_choice_only_with_ppeok_on() {
    let game = boar("matgo").table("07R 07J").stock("10J");
    assert_eq!(game.run("play 07A").round.view(None).pending, cards("10J"));
    assert_eq!(game.rule("ppeok", false).run("play 07A").round.stock().len(), 1);
}

#[test]
fn a_pair_is_a_jjok_a_ppeok_or_a_ttadak() {
    let pair = |table| boar("matgo").table(table).stock("07K").run("play 07A");
    for (table, event, pile) in [
        ("06R", "jjok", "07A 07K 01J"),
        ("06R 07R", "ppeok", ""),
        ("06R 07R 07J", "ttadak", "07A 07R 07J 07K 01J"),
    ] {
        assert_eq!((pair(table).named_events(), pair(table).pile(0)), (vec![event], cards(pile)));
    }
    let ppeok = Ppeok { month: "7".parse().unwrap(), seat: seat(0), jokers: cards("") };
    assert_eq!(pair("07R").round.view(None).ppeoks[..], [ppeok]);
}

#[test]
fn with_ppeok_off_a_pair_is_laid_card_by_card() {
    let game = boar("matgo").rule("ppeok", false).stock("07K");
    for (table, actions, pile) in [
        ("06R", "play 07A", "07A 07K"),
        ("06R 07R", "play 07A", "07A 07R"),
        ("06R 07R 07J", "play 07A, choose 07J", "07A 07R 07J 07K"),
    ] {
        let played = game.table(table).run(actions);
        assert_eq!((played.named_events(), played.pile(0)), (vec![], cards(pile)));
    }
}

#[test]
fn feats_add_up() {
    let played = boar("matgo").table("07R 07J 07K 10A 10R 10J").stock("10K").run("play 07A");
    assert_eq!(played.named_events(), ["stack", "stack", "sweep"]);
    assert_eq!(played.pile(1), cards("04J"));
}

#[test]
fn only_ones_own_ppeok_takes_own_ppeok_junk() {
    let game = boar("matgo").rule("own_ppeok", 3).table("07R 07J 07K 06R");
    let left =
        |owner| game.with("ppeoks", json!([{"month": 7, "seat": owner}])).run("play 07A").pile(1);
    assert_eq!(left(0), cards("04J"));
    assert_eq!(left(1), cards("02J 03J 04J"));
}

#[test]
fn a_feat_that_steals_does_not_list_is_no_event() {
    let played = boar("matgo").rule("steals", "sweep").stock("07K").run("play 07A");
    assert_eq!(played.named_events(), ["sweep"]);
    assert_eq!(played.pile(1).len(), 3);
}

#[test]
fn a_quiet_turn_silences_jjok_and_sweep_but_not_a_stack() {
    let last = |hands, quiet| boar("matgo").hands(hands).rule("quiet_turn", quiet);
    let events = |game: Game| game.stock("07K").run("play 07A").named_events();
    assert_eq!(events(last("07A | 11B", "round")), ["jjok", "sweep"]);
    assert_eq!(events(last("07A |", "round")), [""; 0]);
    assert_eq!(events(last("07A | 11B", "own")), [""; 0]);
    assert_eq!(events(last("07A |", "own").with("flips_owed", [1, 0])), ["jjok", "sweep"]);
    assert_eq!(last("07A |", "own").table("07R 07J 07K").run("play 07A").named_events(), ["stack"]);
}

#[test]
fn a_bomb_takes_the_month_and_is_made_up_with_two_flips() {
    let game = boar("matgo").hands("07A 07R 07J | 11B").table("07K 06R").stock("08J 09J 10J 12D");
    assert_eq!(game.run("bomb 07").pile(0), cards("07A 07R 07J 07K 01J"));
    assert_eq!(game.run("bomb 07, play 11B").legal(), "flip");
    assert_eq!(game.run("bomb 07, play 11B, flip").awaiting(), "play 0");
    assert_eq!(game.run("bomb 07, play 11B, flip, flip").awaiting(), "over");
    assert!(!game.rule("bomb", false).run("").legal().contains("bomb"));
    assert!(!game.table("06R").run("").legal().contains("bomb"));
}

#[test]
fn a_shake_shows_the_cards_once_and_the_turn_goes_on() {
    let game = boar("matgo").hands("07A 07R 07J 12A | 11B");
    let played = game.run("shake 07");
    assert_eq!(played.legal(), "play 07A, play 07R, play 07J, play 12A");
    assert!(played.events.contains(&Event::Shake { seat: seat(0), cards: cards("07A 07R 07J") }));
    assert_eq!(game.run("shake 07, play 07R").round.view(None).seats[0].shown, cards("07A 07J"));
}

#[test]
fn the_shake_option_says_when() {
    let may_shake = |rule, turns| {
        let game = boar("matgo").hands("07A 07R 07J | 11B").rule("shake", rule);
        game.with("turns_taken", [turns, 0]).run("").legal().contains("shake 07")
    };
    assert!(may_shake("any", 4) && may_shake("first_turn", 0));
    assert!(!may_shake("none", 0) && !may_shake("first_turn", 1));
}

#[test]
fn a_turn_tells_each_step_in_order() {
    let (us, them) = (seat(0), seat(1));
    assert_eq!(
        boar("matgo").table("10A 10R 10J").stock("10K").run("play 07A").events,
        [
            Event::Acted { seat: us, action: "play 07A".parse().unwrap() },
            Event::Flipped { seat: us, card: "10K".parse().unwrap() },
            Event::Laid { seat: us, card: "07A".parse().unwrap() },
            Event::Captured { seat: us, cards: cards("10A 10R 10J 10K") },
            Event::Feat { seat: us, feat: Feat::Stack },
            Event::Surrendered { from: them, to: us, cards: cards("01J") },
        ]
    );
}
