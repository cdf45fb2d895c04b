//! Go or Stop, prizes, and running out of cards.

use gostop_core::{Ending, Outcome};

use crate::game::{Game, game, seat};

/// Seat 0 has three points, and will capture nothing.
fn three_points() -> Game {
    game("matgo").rule("target", 3).hands("07A 12A | 11B").piles("06R 09R 10R |")
}

#[test]
fn go_or_stop_is_asked_at_the_target_and_after_a_go_only_above_that_score() {
    assert_eq!(three_points().run("play 07A").legal(), "go, stop");
    assert_eq!(three_points().rule("target", 4).run("play 07A").awaiting(), "play 1");
    let game = three_points().hands("07A 12A 01J | 11B");
    assert_eq!(game.run("play 07A, go, play 11B, play 12A").awaiting(), "play 0");
    assert_eq!(game.with("go_scores", [2, 0]).run("play 07A").awaiting(), "go_stop 0");
}

#[test]
fn a_player_with_no_turns_left_stops_unless_scores_are_compared() {
    let game = three_points().hands("07A | 11B");
    assert_eq!(game.run("play 07A").round.outcome(), Some(Outcome::Won(seat(0), Ending::Stop)));
    assert_eq!(game.rule("cards_out", "compare").run("play 07A").awaiting(), "go_stop 0");
}

#[test]
fn a_player_at_max_gos_stops() {
    let game = three_points().with("gos", [0, 1, 0]);
    assert_eq!(game.rule("max_gos", 2).run("play 07A").awaiting(), "over");
    assert_eq!(game.rule("max_gos", 3).run("play 07A").awaiting(), "go_stop 0");
}

#[test]
fn nagari_doubles_the_carry_up_to_eight_and_a_draw_does_not() {
    let next = |cards_out, carry| {
        let game = game("matgo").rule("cards_out", cards_out).hands("| 07A").with("carry", carry);
        game.run("play 07A").round.next_carry().factor()
    };
    assert_eq!(
        [next("nagari", 1), next("nagari", 4), next("nagari", 8), next("draw", 1)],
        [2, 8, 8, 1]
    );
}

#[test]
fn the_winner_deals_next_with_no_carry() {
    let game = game("matgo").rule("target", 3).hands("07A | 11B").with("carry", 4);
    let next = |game: Game| {
        let round = game.run("play 07A, play 11B").round;
        (round.next_dealer(), round.next_carry().factor())
    };
    assert_eq!(next(game.piles("| 06R 09R 10R")), (seat(1), 1));
    assert_eq!(next(game), (seat(0), 8));
}

#[test]
fn compare_pays_the_bare_higher_score_and_equal_scores_draw() {
    let game = game("quick").rule("target", 9).hands("07A |").with("carry", 2).with("gos", [1]);
    assert_eq!(game.piles("06R 09R 10R | 04A 09A 10A").run("play 07A").points(), [-5, 5]);
    let level = game.piles("06R 09R 10R | 01R 02R 03R").run("play 07A");
    assert_eq!(level.round.outcome(), Some(Outcome::Draw));
}

fn ppeok_after(turns: u8, ppeoks: u8) -> Game {
    let game =
        game("gostop").hands("07A 12A | 11B | 08B").table("07R").stock("07J").with("carry", 2);
    game.with("turns_taken", [turns, 0, 0]).with("ppeok_counts", [ppeoks, 0, 0])
}

#[test]
fn an_unbroken_run_of_ppeoks_earns_a_growing_prize_with_no_carry() {
    assert_eq!(ppeok_after(0, 0).run("play 07A").points(), [6, -3, -3]);
    assert_eq!(ppeok_after(1, 1).run("play 07A").points(), [12, -6, -6]);
    assert_eq!(ppeok_after(2, 1).run("play 07A").points(), [0, 0, 0]);
}

#[test]
fn a_third_ppeok_wins_on_top_of_any_prize() {
    assert_eq!(ppeok_after(5, 2).run("play 07A").points(), [12, -6, -6]);
    assert_eq!(ppeok_after(2, 2).run("play 07A").points(), [30, -15, -15]);
    let without = ppeok_after(2, 2).rule("ppeok_prizes", false).run("play 07A");
    assert_eq!((without.points(), without.awaiting()), (vec![0, 0, 0], "play 1".into()));
}

#[test]
fn a_ttadak_earns_a_prize_only_on_the_first_turn_and_only_if_it_counts() {
    let ttadak = |turns| ppeok_after(turns, 0).table("07R 07K 06R");
    assert_eq!(ttadak(0).run("play 07A").points(), [6, -3, -3]);
    assert_eq!(ttadak(1).run("play 07A").points(), [0, 0, 0]);
    assert_eq!(ttadak(0).rule("steals", "none").run("play 07A").points(), [0, 0, 0]);
}
