//! What holds in every round, under any rules.

use gostop_core::{Action, BySeat, CardSet, Event, Phase, Record, Round, Seat, greedy};
use proptest::prelude::*;

use crate::strategies::{pick, picks, seeded, setups};

proptest! {
    #![proptest_config(seeded(1_000))]

    #[test]
    fn a_round_keeps_its_invariants_to_the_end(setup in setups(), picks in picks()) {
        let (mut events, mut actions) = (Vec::new(), Vec::new());
        let mut round = setup.deal().unwrap().open(&mut events);
        for number in picks {
            cards_are_conserved(&round);
            only_legal_actions_apply(&round);
            events_tell_the_whole_story(&round, &events);
            assert_eq!(round.points().0.iter().sum::<i64>(), 0);
            let Some(action) = pick(&round, number) else { break };
            assert!(round.legal_actions().contains(greedy(&round.view(round.turn())).unwrap()));
            let mut unobserved = round;
            let allocations = allocation_counter::measure(|| unobserved.apply(action, &mut ()).unwrap());
            round.apply(action, &mut events).unwrap();
            assert_eq!((allocations.count_total, unobserved), (0, round));
            actions.push(action);
        }
        assert_eq!(round.phase(), Phase::Over);
        let file = Record::new(setup, actions).unwrap().to_string();
        assert_eq!(file.parse::<Record>().unwrap().verify(None), Ok(round));
    }
}

fn cards_are_conserved(round: &Round) {
    let view = round.view(None);
    let held = Seat::ALL.into_iter().flat_map(|seat| [round.hand(seat), round.pile(seat)]);
    let places = held.chain([round.table(), view.pending, view.choosing_for.into()]);
    let all = places.flat_map(CardSet::iter).chain(round.stock().iter().copied());
    assert_eq!(CardSet::distinct(all), Ok(round.rules().deck()));
}

fn only_legal_actions_apply(round: &Round) {
    let legal = round.legal_actions();
    assert_eq!(legal.is_empty(), round.phase() == Phase::Over);
    assert!((0..=legal.len()).filter_map(|index| legal.get(index)).eq(legal.iter()));
    let mut refusing = *round;
    for action in (0..=u8::MAX).filter_map(Action::from_code) {
        if legal.iter().any(|allowed| allowed == action) {
            let mut next = *round;
            next.apply(action, &mut ()).unwrap();
            cards_are_conserved(&next);
        } else {
            assert!(refusing.apply(action, &mut ()).is_err());
        }
    }
    assert_eq!(refusing, *round);
}

/// A client that follows only the events ends up with the same table, piles and points.
fn events_tell_the_whole_story(round: &Round, events: &[Event]) {
    let (mut table, mut piles, mut points) =
        (CardSet::EMPTY, BySeat::<CardSet>::default(), BySeat::<i64>::default());
    let mut flipped = CardSet::EMPTY;
    for &event in events {
        match event {
            Event::TableTurnedUp(cards) => table = cards,
            Event::Acted { action: Action::Play(card), .. } | Event::Flipped { card, .. } => {
                flipped |= card
            }
            Event::Laid { card, .. } => table |= card,
            Event::Ppeok(ppeok) => table |= flipped & ppeok.month,
            Event::Captured { seat, cards } => {
                table -= cards;
                piles[seat] |= cards;
            }
            Event::Surrendered { from, to, cards } => {
                piles[from] -= cards;
                piles[to] |= cards;
            }
            Event::Paid(payment) => {
                assert!(payment.points > 0 && payment.payer != payment.payee);
                points[payment.payer] -= payment.points;
                points[payment.payee] += payment.points;
            }
            _ => {}
        }
    }
    assert_eq!(table, round.view(None).table);
    assert_eq!((piles, points), (BySeat::from_fn(|seat| round.pile(seat)), round.points()));
}
