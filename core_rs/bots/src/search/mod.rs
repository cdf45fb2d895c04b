//! Determinised Monte Carlo: guess the hidden cards, try each action, and play the round out.

mod candidates;
mod hands;

use candidates::{Candidate, candidates, twin};
use fastrand::Rng;
use gostop_core::{Action, Knowledge};
use hands::Sampler;

use crate::Policy;

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Search {
    /// Rounds played out, over all the actions.
    pub playouts: u32,
    /// Guesses at the other hands that are weighed by how those hands were played. With none, all
    /// hands are equally likely.
    pub guesses: u32,
    /// How many playouts the policy's own opinion counts for with a full hand. It counts for less
    /// as the hand empties, since each playout then says more.
    pub prior_playouts: u32,
    /// What winning is worth beyond its points, and losing costs, as a share of the target.
    pub win_bonus: f32,
}

impl Search {
    /// A search for points alone, which takes all hands to be equally likely.
    pub const fn plain(playouts: u32) -> Self {
        Self { playouts, guesses: 0, prior_playouts: 0, win_bonus: 0.0 }
    }

    /// The action with the most expected points, by sequential halving: each stage has an equal
    /// share of the playouts, and only the better half of the actions go on to the next.
    pub fn best(&self, knowledge: &Knowledge, policy: &impl Policy, rng: &mut Rng) -> Action {
        let round = knowledge.now().visible();
        // A shake doubles the shaker's win and never their loss.
        if let Some(month) = round.legal_actions().shakes().first() {
            return Action::Shake(month);
        }
        let mut running = candidates(round, None);
        if running.len() > 1 {
            let rules = round.rules();
            let hand_left = f64::from(round.hand(knowledge.seat()).len()) / f64::from(rules.hand);
            handicap(
                &mut running,
                &policy.opinions(round),
                f64::from(self.prior_playouts) * hand_left,
            );
            let carry = round.view(None).carry.factor();
            let win_points = f64::from(self.win_bonus) * f64::from(rules.target) * f64::from(carry);
            let sampler = Sampler::new(knowledge, policy, self.guesses, rng);
            let stage_playouts = self.playouts / running.len().next_power_of_two().ilog2();
            while running.len() > 1 {
                try_each(&mut running, stage_playouts, &sampler, policy, rng);
                running.sort_by(|a, b| b.standing(win_points).total_cmp(&a.standing(win_points)));
                running.truncate(running.len().div_ceil(2));
            }
        }
        running[0].action
    }

    /// Every legal action with its expected net points, best first.
    pub fn rank(
        &self,
        knowledge: &Knowledge,
        policy: &impl Policy,
        rng: &mut Rng,
    ) -> Vec<(Action, f64)> {
        let round = knowledge.now().visible();
        let shakes = round.legal_actions().shakes();
        let mut tried = candidates(round, None);
        // A shake doesn't end the turn, so it is worth as much as the best action after it.
        tried.extend(shakes.iter().flat_map(|month| candidates(round, Some(month))));
        let sampler = Sampler::new(knowledge, policy, self.guesses, rng);
        try_each(&mut tried, self.playouts, &sampler, policy, rng);
        let points = |action| {
            let begins_so = |tried: &&Candidate| tried.first_action() == twin(round, action);
            tried.iter().filter(begins_so).map(Candidate::mean_points).fold(f64::MIN, f64::max)
        };
        let mut ranked: Vec<_> =
            round.legal_actions().iter().map(|action| (action, points(action))).collect();
        let is_shake = |action| matches!(action, Action::Shake(_));
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(is_shake(b.0).cmp(&is_shake(a.0))));
        ranked
    }
}

/// Sets each candidate back by what the policy thinks it would lose in this many playouts.
fn handicap(candidates: &mut [Candidate], opinions: &[(Action, f32)], playouts: f64) {
    let best = opinions.iter().map(|&(_, points)| points).fold(f32::MIN, f32::max);
    for &(action, points) in opinions {
        if let Some(candidate) = candidates.iter_mut().find(|candidate| candidate.action == action)
        {
            candidate.handicap = f64::from(best - points) * playouts;
        }
    }
}

/// Tries every candidate on the same guesses, so that luck cancels when they are compared.
fn try_each(
    candidates: &mut [Candidate],
    playouts: u32,
    sampler: &Sampler<'_>,
    policy: &impl Policy,
    rng: &mut Rng,
) {
    for _ in 0..playouts.div_ceil(candidates.len() as u32).max(1) {
        let round = sampler.imagine(rng);
        candidates.iter_mut().for_each(|candidate| candidate.play_out(round, policy));
    }
}
