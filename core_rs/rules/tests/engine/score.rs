//! What piles score.

use gostop_core::{Score, ScoreKind};

use crate::game::{Game, TEN_JUNK, cards, game};

fn score(game: &Game, pile: &str) -> u32 {
    Score::of(&game.rules(), cards(pile)).total()
}

#[test]
fn each_set_scores_from_its_threshold() {
    for (pile, points) in [
        ("", 0),
        ("08B 11B", 0),
        ("03B 08B 11B", 3),
        ("08B 11B 12B", 2),
        ("03B 08B 11B 12B", 4),
        ("01B 03B 08B 11B 12B", 15),
        ("05A 06A 07A 10A", 0),
        ("05A 06A 07A 10A 12A", 1),
        ("02A 05A 06A 07A 10A 12A", 2),
        ("02A 04A 08A 10A 12A", 6),
        ("01R 04R 06R 12R", 0),
        ("01R 04R 06R 09R 12R", 1),
        ("01R 02R 03R", 3),
        ("06R 09R 10R", 3),
        ("04R 05R 07R", 3),
        ("05R 07R 12R", 0),
        ("01R 02R 03R 06R 09R 10R", 8),
        ("01J 01K 11D 12D X3", 0),
        (TEN_JUNK, 1),
        ("01J 11D 12D X2 Y2 X3", 3),
    ] {
        assert_eq!(score(&game("matgo"), pile), points, "{pile}");
    }
}

#[test]
fn options_change_the_sets() {
    let matgo = game("matgo");
    assert_eq!(score(&matgo.rule("rain_three", 1), "08B 11B 12B"), 1);
    assert_eq!(score(&matgo.rule("five_brights", 9), "01B 03B 08B 11B 12B"), 9);
    assert_eq!(score(&matgo.rule("ribbon_count", false), "01R 02R 03R 06R 12R"), 3);
    assert_eq!(score(&matgo.rule("godori", "05A 06A 07A"), "05A 06A 07A"), 5);
    assert_eq!(score(&matgo.rule("godori", "05A 06A 07A"), "02A 04A 08A"), 0);
    assert_eq!(score(&matgo.rule("double_junk", false), &format!("{TEN_JUNK} 11D X2 09A")), 4);
}

#[test]
fn the_cup_takes_its_better_use_and_is_an_animal_on_a_tie() {
    let of = |pile: &str| {
        let score = Score::of(&game("matgo").rules(), cards(pile));
        (score.total(), score.cup_as_junk)
    };
    assert_eq!(of("05A 06A 07A 10A 09A"), (1, false));
    assert_eq!(of(&format!("05A 06A 07A 10A 09A {TEN_JUNK}")), (3, true));
    assert_eq!(of("05A 06A 07A 10A 09A 11D 12D X2 Y2"), (1, false));
}

#[test]
fn the_cup_completes_a_godori_even_as_junk() {
    let rules = game("matgo").rule("godori", "04A 09A 10A").rules();
    let score = Score::of(&rules, cards(&format!("04A 09A 10A {TEN_JUNK}")));
    let lines: Vec<_> = score.lines().map(|line| (line.kind, line.count, line.points)).collect();
    assert_eq!(lines, [(ScoreKind::Godori, 3, 5), (ScoreKind::Junk, 12, 3)]);
}
