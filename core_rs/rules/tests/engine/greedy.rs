//! The greedy bot.

use gostop_core::greedy;
use serde_json::json;

use crate::game::{Game, game, seat};

fn choice(game: &Game, after: &str) -> String {
    let round = game.run(after).round;
    greedy(&round.view(round.turn())).unwrap().to_string()
}

fn holding(hand: &str, table: &str) -> Game {
    game("matgo").hands(&format!("{hand} | 12R")).table(table)
}

#[test]
fn it_plays_a_joker_then_the_best_sure_capture_then_its_cheapest_card() {
    for (hand, table, expected) in [
        ("08B Y2", "08A", "play Y2"),
        ("02A 08J", "02R 08B", "play 08J"),
        ("02J 03J", "02A 02R 03B", "play 03J"),
        ("02A 06K", "02R 06A 06R 06J", "play 06K"),
        ("02A 06A", "02R 06R", "play 02A"),
        ("06A 06R 06J 02A", "06K 02R", "bomb 06"),
        ("06A 06R 06J 08B", "06K 08A", "play 08B"),
        ("06A 06R 06J", "", "play 06J"),
        ("01B 02A 11D 11K", "", "play 11K"),
    ] {
        assert_eq!(choice(&holding(hand, table), ""), expected, "{hand} on {table}");
    }
}

#[test]
fn it_counts_buried_jokers() {
    let game = holding("02K 06K", "02A 02R 02J 06A 06R 06J");
    assert_eq!(
        choice(&game.with("ppeoks", json!([{"month": 6, "seat": 1, "jokers": "X2"}])), ""),
        "play 06K"
    );
}

#[test]
fn it_flips_only_when_nothing_captures() {
    assert_eq!(choice(&holding("02J", "08B").with("flips_owed", [1, 0]), ""), "flip");
    assert_eq!(choice(&holding("02J", "02K").with("flips_owed", [1, 0]), ""), "play 02J");
}

#[test]
fn it_chooses_the_better_card_stays_and_stops() {
    assert_eq!(choice(&holding("11K", "11D 11J"), "play 11K"), "choose 11D");
    assert_eq!(choice(&holding("02K", "02A 02R"), "play 02K"), "choose 02A");
    assert_eq!(choice(&game("gostop").fresh().hands("01J | 02J | 03J | 04J"), ""), "stay");
    assert_eq!(choice(&holding("02K", "").with("awaiting", "go_stop"), ""), "stop");
}

#[test]
fn it_does_nothing_out_of_turn() {
    assert_eq!(greedy(&holding("02K", "").run("").round.view(Some(seat(1)))), None);
}
