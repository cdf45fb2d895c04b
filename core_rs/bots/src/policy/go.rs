//! Go or Stop: a network with one hidden layer, over small counts of what is at stake and at risk.

use gostop_core::{CardSet, CardsOut, GoBak, GoBonus, MonthSet, Round, Score};

use super::play;
use super::sight::{Pile, Sight, up_to_two};
use super::weights::{Row, Weights, add, multiply, total};

/// The hidden layer's size, in rows.
pub(super) const HIDDEN: usize = 4;
/// How many values each input has, in the order of [`inputs`].
const SIZES: [u32; 27] =
    [8, 5, 2, 14, 4, 4, 2, 3, 13, 5, 8, 7, 5, 8, 8, 2, 3, 13, 4, 4, 4, 3, 3, 8, 9, 13, 4];
pub(super) const OUTPUT: usize = play::END;
pub(super) const END: usize = {
    let (mut end, mut input) = (OUTPUT + HIDDEN, 0);
    while input < SIZES.len() {
        end += HIDDEN * SIZES[input] as usize;
        input += 1;
    }
    end
};

/// The first of the rows that each input adds to the hidden layer.
pub(super) fn input_rows(round: &Round, sight: &Sight<'_>) -> [usize; SIZES.len()] {
    let (inputs, mut start) = (inputs(round, sight), OUTPUT + HIDDEN);
    std::array::from_fn(|input| {
        let row = start + HIDDEN * inputs[input].min(SIZES[input] - 1) as usize;
        start += HIDDEN * SIZES[input] as usize;
        row
    })
}

pub(super) fn hidden_layer(weights: &Weights, input_rows: &[usize]) -> [Row; HIDDEN] {
    let mut layer = [Row::default(); HIDDEN];
    for &row in input_rows {
        for (sum, &weight) in layer.iter_mut().zip(&weights.0[row..row + HIDDEN]) {
            *sum = add(*sum, weight);
        }
    }
    layer.map(|row| row.map(|sum| sum.max(0.0)))
}

/// How much better Go looks than Stop.
pub(super) fn merit(weights: &Weights, round: &Round, sight: &Sight<'_>) -> f32 {
    let layer = hidden_layer(weights, &input_rows(round, sight));
    (OUTPUT..).zip(layer).map(|(row, units)| total(multiply(weights.0[row], units))).sum()
}

fn inputs(round: &Round, sight: &Sight<'_>) -> [u32; SIZES.len()] {
    let &Sight { rules, hand, table, unseen, mine, rival, .. } = sight;
    let third = sight.third.unwrap_or(rival);
    let score = Score::total_of(rules, mine.cards);
    let doublings = |pile: Pile| {
        let seat = round.seat_view(pile.seat);
        let bombed = if rules.bomb_doubles { seat.bombed } else { MonthSet::EMPTY };
        (seat.shaken | bombed).iter().count() as u32
    };
    let shortfall = |pile: Pile, gain: CardSet| {
        let needed = u32::from(rules.target).max(round.seat_view(pile.seat).last_go_score + 1);
        needed.saturating_sub(Score::total_of(rules, pile.cards | gain))
    };
    let least_shortfall = |gain| {
        let rival = shortfall(rival, gain);
        sight.third.map_or(rival, |third| rival.min(shortfall(third, gain)))
    };
    // Cards that an opponent could still come by, and those of them that one play could take.
    let open = (unseen | table) & unseen.whole_months();
    let exposed = open & table.whole_months();
    let one_short = |cards: CardSet, within: CardSet| {
        let is_one_short =
            |trio: &CardSet| up_to_two(*trio - cards) == 1 && within.contains_all(*trio - cards);
        sight.trios().into_iter().filter(is_one_short).count() as u32
    };
    let threats = |within| one_short(rival.cards, within) + one_short(sight.third_cards(), within);
    let mine_to_take = (hand & table.whole_months()) | (table & hand.whole_months());
    let stacks: CardSet = table.months_with(3).iter().collect();
    let any = |cards: CardSet| u32::from(!cards.is_empty());
    [
        sight.turns_left,
        mine.gos,
        rival.gos + third.gos,
        score.saturating_sub(rules.target.into()),
        doublings(mine),
        doublings(rival),
        u32::from(rules.go_bonus == GoBonus::Add),
        u32::from(rules.go_bak != GoBak::None) + u32::from(rules.go_bak == GoBak::Double),
        mine.junk,
        mine.counts.brights(),
        mine.counts.animals(),
        Score::total_of(rules, mine.cards | mine_to_take).saturating_sub(score),
        (hand & table.whole_months()).len() + (hand & CardSet::JOKERS).len(),
        least_shortfall(CardSet::EMPTY),
        least_shortfall(exposed & table),
        least_shortfall(open),
        one_short(mine.cards, open | hand),
        rival.junk,
        rival.counts.brights().max(third.counts.brights()),
        rival.counts.animals().saturating_sub(2),
        rival.counts.ribbons().saturating_sub(2),
        threats(open),
        threats(exposed),
        (exposed & table).len(),
        match rules.cards_out {
            CardsOut::Compare => (score + 2).saturating_sub(Score::total_of(rules, rival.cards)),
            _ => least_shortfall(exposed),
        },
        third.junk,
        any(stacks & hand) + 2 * any(stacks & unseen),
    ]
}
