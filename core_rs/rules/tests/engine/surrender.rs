//! Which junk an opponent gives up.

use std::cmp::Reverse;

use gostop_core::{CardSet, Score};
use serde_json::json;

use crate::game::{Game, cards, game};

fn house() -> Game {
    game("matgo").rule("jokers", "X2 Y2 X3")
}

/// What seat 1 gives when seat 0 takes back a ppeok that is worth `debt`.
fn given(game: &Game, pile: &str, debt: u32) -> CardSet {
    let game = game.rule("own_ppeok", debt).with("ppeoks", json!([{"month": 7, "seat": 0}]));
    let game = game.hands("07A 12A | 11B").table("07R 07J 07K 06R").piles(&format!("| {pile}"));
    cards(pile) - game.run("play 07A").pile(1)
}

#[test]
fn the_least_worth_goes_then_the_most_cards_then_card_order() {
    for (pile, debt, expected) in [
        ("03J 10K 11D", 1, "03J"),
        ("03J 10K 11D", 2, "03J 10K"),
        ("03J 12D", 2, "12D"),
        ("12D X2 X3", 1, "12D"),
        ("11D 12D X3", 3, "X3"),
        ("03J 11D 12D X3", 4, "03J X3"),
        ("11J 11D 12D X3", 4, "11D 12D"),
        ("03J 11D 09A 01B", 5, "03J 11D"),
        ("09A", 1, ""),
    ] {
        assert_eq!(given(&house(), pile, debt), cards(expected), "{debt} from {pile}");
    }
}

#[test]
fn a_d_card_is_plain_junk_without_double_junk() {
    assert_eq!(given(&house().rule("double_junk", false), "11D 11J X2", 1), cards("11D"));
}

#[test]
fn it_agrees_with_trying_every_subset() {
    fn subsets(set: CardSet) -> Vec<CardSet> {
        let add =
            |sets: Vec<CardSet>, card| sets.iter().flat_map(|&set| [set, set | card]).collect();
        set.iter().fold(vec![CardSet::EMPTY], add)
    }
    let rules = house().rules();
    let worth = |set| Score::of(&rules, set).junk_worth;
    for pile in subsets(cards("01J 11D 11J 11K 12D X2 X3")) {
        for debt in 1..=8 {
            let covering = subsets(pile).into_iter().filter(|&set| worth(set) >= debt);
            let best = covering
                .min_by_key(|&set| (worth(set), Reverse(set.len()), Vec::from_iter(set.iter())));
            assert_eq!(
                given(&house(), &pile.to_string(), debt),
                best.unwrap_or(pile),
                "{debt} from {pile}"
            );
        }
    }
}

#[test]
fn every_opponent_gives() {
    let game = game("gostop").hands("07A 12A | 11B | 08B").piles("| 01J 02J | 12D").table("06R");
    assert_eq!(game.stock("07K").run("play 07A").pile(0), cards("07A 07K 01J 12D"));
}
