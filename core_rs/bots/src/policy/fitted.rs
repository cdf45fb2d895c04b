//! The expert's playout policy, whose weights were fitted by self-play.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;
use gostop_core::{Action, Card, CardSet, Phase, Round, Rules};

use super::play::{Classes, Worths};
use super::sight::Sight;
use super::{Family, Policy, Weights, go};

/// When hands are read: what an opponent's choice is apt to lose, as a share of the target.
const USUAL_SLIP: f32 = 0.08;
/// When hands are read: the share of an opponent's turns that are taken to be random.
const WHIM: f32 = 0.1;

/// A policy that gives each action a merit and takes the best. It always shakes, bombs and stays.
pub struct Fitted<'a> {
    pub(super) weights: &'a Weights,
    pub(super) classes: Classes,
    /// See [`Family::merit_unit`].
    merit_unit: f32,
}

impl<'a> Fitted<'a> {
    /// The policy with the built-in weights for these rules.
    pub fn new(rules: &Rules) -> Self {
        Self::with_weights(rules, Family::of(rules).weights())
    }

    /// The policy with other weights.
    pub fn with_weights(rules: &Rules, weights: &'a Weights) -> Self {
        Self {
            merit_unit: Family::of(rules).merit_unit(),
            weights,
            classes: Classes::new(rules.godori),
        }
    }

    /// The actions that the policy would choose among, each with its merit. Playing a card stands
    /// for bombing its month. There are none when the policy has nothing to weigh.
    pub fn merits(&self, round: &Round) -> Vec<(Action, f32)> {
        let Some(seat) = round.turn().filter(|_| forced(round).is_none()) else {
            return Vec::new();
        };
        let sight = Sight::new(round, seat, round.hand(seat));
        if round.phase() == Phase::GoStop {
            return vec![(Action::Go, go::merit(self.weights, round, &sight)), (Action::Stop, 0.0)];
        }
        let worths = Worths::new(self.weights, &self.classes, &sight);
        let actions =
            round.legal_actions().iter().filter(|action| !matches!(action, Action::Bomb(_)));
        actions.map(|action| (action, worths.merit(&sight, action))).collect()
    }

    /// The bomb that playing this card stands for, or else the action itself.
    pub fn or_bomb(round: &Round, action: Action) -> Action {
        let Action::Play(card) = action else { return action };
        let bomb = card.month().map(Action::Bomb);
        bomb.filter(|&bomb| round.legal_actions().contains(bomb)).unwrap_or(action)
    }
}

/// The action that the policy takes without weighing any.
#[inline(always)]
fn forced(round: &Round) -> Option<Action> {
    let legal = round.legal_actions();
    match legal.shakes().first() {
        Some(month) => Some(Action::Shake(month)),
        None if round.phase() == Phase::Fold => Some(Action::Stay),
        None if legal.is_single() => legal.iter().next(),
        None => None,
    }
}

/// Calls `visit` with each way of taking a turn, and its merit.
#[inline(always)]
fn weigh_turns(worths: &Worths<'_>, sight: &Sight<'_>, mut visit: impl FnMut(Action, f32)) {
    for card in sight.hand.iter() {
        visit(Action::Play(card), worths.merit(sight, Action::Play(card)));
    }
    if sight.flips_owed > 0 {
        visit(Action::Flip, worths.merit(sight, Action::Flip));
    }
}

impl Policy for Fitted<'_> {
    fn act(&self, round: &Round) -> Option<Action> {
        let seat = round.turn()?;
        if let Some(action) = forced(round) {
            return Some(action);
        }
        let sight = Sight::new(round, seat, round.hand(seat));
        if round.phase() == Phase::GoStop {
            let goes = go::merit(self.weights, round, &sight) > 0.0;
            return Some(if goes { Action::Go } else { Action::Stop });
        }
        let worths = Worths::new(self.weights, &self.classes, &sight);
        if round.phase() == Phase::Choose {
            let weighed =
                round.legal_actions().iter().map(|take| (take, worths.merit(&sight, take)));
            return weighed.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(take, _)| take);
        }
        let (mut best, mut best_merit) = (Action::Flip, f32::MIN);
        weigh_turns(&worths, &sight, |action, merit| {
            best = select_unpredictable(merit > best_merit, action, best);
            best_merit = best_merit.max(merit);
        });
        Some(Self::or_bomb(round, best))
    }

    fn opinions(&self, round: &Round) -> Vec<(Action, f32)> {
        // Go or Stop is a choice of two, with much at stake: playouts settle that far better.
        if round.phase() == Phase::GoStop {
            return Vec::new();
        }
        let points = self.merit_unit * f32::from(round.rules().target);
        let merits = self.merits(round).into_iter();
        merits.map(|(action, merit)| (Self::or_bomb(round, action), points * merit)).collect()
    }

    fn chance_of(&self, action: Action, round: &Round, hand: CardSet) -> f32 {
        let Some(seat) = round.turn() else { return 1.0 };
        let taken = match action {
            Action::Bomb(month) => (hand & month).first().map_or(action, Action::Play),
            other => other,
        };
        let sight = Sight::new(round, seat, hand);
        let worths = Worths::new(self.weights, &self.classes, &sight);
        let mut merits = ArrayVec::<f32, { Card::COUNT }>::new();
        let mut taken_merit = 0.0;
        weigh_turns(&worths, &sight, |action, merit| {
            merits.push(merit);
            if action == taken {
                taken_merit = merit;
            }
        });
        let sharpness = self.merit_unit / USUAL_SLIP;
        let odds: f32 = merits.iter().map(|merit| (sharpness * (merit - taken_merit)).exp()).sum();
        (1.0 - WHIM) / odds + WHIM / merits.len() as f32
    }
}
