//! The bot that takes the best capture in sight. It also plays for those who run out of time.

use std::cmp::Reverse;

use crate::scoring::Counts;
use crate::{Action, Card, CardSet, Phase, View};

/// The viewer's action, or `None` if the decision is not theirs. Ties go to card order.
pub fn greedy(view: &View) -> Option<Action> {
    if view.legal_actions.is_empty() {
        return None;
    }
    match view.phase {
        Phase::Play => play(view),
        Phase::Choose => {
            most_valuable(view, view.table.matching(view.choosing_for?)).map(Action::Choose)
        }
        Phase::GoStop => Some(Action::Stop),
        Phase::Fold => Some(Action::Stay),
        Phase::Over => None,
    }
}

fn play(view: &View) -> Option<Action> {
    if let Some(joker) = (view.hand & CardSet::JOKERS).first() {
        return Some(Action::Play(joker));
    }
    let captures = view.hand.iter().filter_map(|card| sure_capture(view, card));
    match captures.min_by_key(|&(_, cards)| Reverse(value(view, cards))) {
        Some((action, _)) => Some(action),
        None if view.legal_actions.contains(Action::Flip) => Some(Action::Flip),
        None => view.hand.iter().min_by_key(|&card| value(view, card.into())).map(Action::Play),
    }
}

/// The best way to capture with a card, and what it takes from the hand and the table.
fn sure_capture(view: &View, card: Card) -> Option<(Action, CardSet)> {
    let month = card.month()?;
    if view.legal_actions.contains(Action::Bomb(month)) {
        return Some((Action::Bomb(month), month.cards()));
    }
    let matches = view.table & month;
    let taken = if matches.len() == 3 {
        let buried =
            view.ppeoks.iter().filter(|ppeok| ppeok.month == month).map(|ppeok| ppeok.jokers);
        matches | buried.collect::<CardSet>()
    } else {
        most_valuable(view, matches)?.into()
    };
    Some((Action::Play(card), taken | card))
}

fn most_valuable(view: &View, cards: CardSet) -> Option<Card> {
    cards.iter().min_by_key(|&card| Reverse(value(view, card.into())))
}

fn value(view: &View, cards: CardSet) -> u32 {
    let counts = Counts::of(cards);
    8 * counts.brights()
        + 3 * (counts.animals() + counts.ribbons())
        + counts.junk_worth(&view.rules)
}
