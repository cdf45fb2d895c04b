//! Guessing where the hidden cards lie.

use fastrand::Rng;
use gostop_core::{Action, BySeat, Card, CardSet, HandJoker, Knowledge, Redacted, Round, Seat};

use crate::Policy;

type Hands = BySeat<CardSet>;

/// Imagines rounds that agree with all that a seat has seen.
pub(super) struct Sampler<'a> {
    now: &'a Redacted,
    /// The hidden cards that could be in a hand.
    loose: Vec<Card>,
    /// Guesses, each as often as it is likely. If there are none, every deal is as likely.
    likely: Vec<Hands>,
}

impl<'a> Sampler<'a> {
    pub fn new(
        knowledge: &'a Knowledge,
        policy: &impl Policy,
        guesses: u32,
        rng: &mut Rng,
    ) -> Self {
        let now = knowledge.now();
        let held: usize = Seat::ALL.iter().map(|&seat| now.hidden_count(seat)).sum();
        // Returned cards are taken to be in the stock, though a joker may have drawn one since.
        let mut loose: Vec<_> = (now.hidden() - now.returned()).iter().collect();
        if loose.len() < held {
            loose = now.hidden().iter().collect();
        }
        let mut sampler = Self { now, loose, likely: Vec::new() };
        let clues = if guesses > 0 && held > 0 { clues(knowledge) } else { Vec::new() };
        if !clues.is_empty() {
            let weigh = |hands: Hands| {
                let chances = clues.iter().map(|clue| {
                    policy.chance_of(clue.action, clue.round, clue.known | hands[clue.seat])
                });
                (hands, chances.map(f64::from).product())
            };
            let weighed: Vec<_> = (0..guesses).map(|_| weigh(sampler.deal(rng))).collect();
            sampler.likely = resample(&weighed);
        }
        sampler
    }

    pub fn imagine(&self, rng: &mut Rng) -> Round {
        let hands = match self.likely.len() as u32 {
            0 => self.deal(rng),
            count => self.likely[rng.u32(..count) as usize],
        };
        self.now.imagine(&hands, |cards| rng.shuffle(cards))
    }

    fn deal(&self, rng: &mut Rng) -> Hands {
        let mut cards = [Card::CUP; Card::COUNT];
        let mut left = self.loose.len();
        cards[..left].copy_from_slice(&self.loose);
        let mut draw = || {
            let place = rng.u32(..left as u32) as usize;
            left -= 1;
            cards.swap(place, left);
            cards[left]
        };
        BySeat::from_fn(|seat| (0..self.now.hidden_count(seat)).map(|_| draw()).collect())
    }
}

/// A turn that an opponent took. It tells against hands that had a better one.
struct Clue<'a> {
    seat: Seat,
    round: &'a Round,
    action: Action,
    /// The cards of the hand at that time that have been played or shown.
    known: CardSet,
}

fn clues(knowledge: &Knowledge) -> Vec<Clue<'_>> {
    let now = knowledge.now().visible();
    let mut clues = Vec::new();
    for seat in (now.players() - knowledge.seat()).iter() {
        let mut known = now.hand(seat);
        for &(ref then, action) in knowledge.past().iter().rev() {
            let round = then.visible();
            match action {
                _ if round.turn() != Some(seat) => continue,
                // There is no telling which card was drawn, and so what the hand was before.
                Action::Play(card)
                    if card.is_joker() && now.rules().hand_joker == HandJoker::Draw =>
                {
                    break;
                }
                Action::Play(card) => known |= card,
                Action::Bomb(month) => known |= month.cards() - round.table_month_cards(),
                Action::Flip => {}
                _ => continue,
            }
            clues.push(Clue { seat, round, action, known });
        }
    }
    clues
}

/// As many guesses as were weighed, in which each has a share that matches its weight.
fn resample(weighed: &[(Hands, f64)]) -> Vec<Hands> {
    let step = weighed.iter().map(|(_, weight)| weight).sum::<f64>() / weighed.len() as f64;
    let mut likely = Vec::with_capacity(weighed.len());
    let mut shares = 0.5;
    for &(hands, weight) in weighed {
        shares += weight / step;
        likely.resize(shares as usize, hands);
    }
    likely
}
