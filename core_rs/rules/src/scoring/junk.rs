//! What junk is worth, and which of it a pile surrenders. The cup is never junk here.

use std::cmp::Reverse;

use crate::{CardSet, Rules};

/// A pile's junk cards that are worth one, two and three.
#[inline]
fn by_worth(rules: &Rules, pile: CardSet) -> [CardSet; 3] {
    const TWOS: CardSet = CardSet::named(&["X2", "Y2"]);
    const THREES: CardSet = CardSet::named(&["X3"]);
    let doubles = if rules.double_junk { CardSet::DOUBLE_JUNK } else { CardSet::EMPTY };
    let ones = (CardSet::PLAIN_JUNK | CardSet::DOUBLE_JUNK) - doubles;
    [pile & ones, pile & (TWOS | doubles), pile & THREES]
}

#[inline]
pub fn worth(rules: &Rules, pile: CardSet) -> u32 {
    let [ones, twos, threes] = by_worth(rules, pile);
    ones.len() + 2 * twos.len() + 3 * threes.len()
}

/// The cards that pay a debt: the least worth that covers it, then the most cards, then the
/// first in card order. A pile that can't cover it gives all its junk.
pub fn surrendered(rules: &Rules, pile: CardSet, debt: u32) -> CardSet {
    let [ones, twos, threes] = by_worth(rules, pile);
    let first = |cards: CardSet, count: u32| cards.iter().take(count as usize).collect::<CardSet>();
    if ones.len() >= debt {
        return first(ones, debt);
    }
    (0..=threes.len())
        .flat_map(|three_count| (0..=twos.len()).map(move |two_count| (two_count, three_count)))
        .map(|(two_count, three_count)| {
            let one_count = debt.saturating_sub(2 * two_count + 3 * three_count);
            first(ones, one_count) | first(twos, two_count) | first(threes, three_count)
        })
        .filter(|&cards| worth(rules, cards) >= debt)
        // With the bits reversed, the set that is first in card order is the greatest.
        .min_by_key(|&cards| {
            (worth(rules, cards), Reverse((cards.len(), cards.bits().reverse_bits())))
        })
        .unwrap_or(ones | twos | threes)
}
