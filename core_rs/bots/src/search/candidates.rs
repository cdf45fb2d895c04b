//! The actions worth telling apart, and how each has fared.

use gostop_core::{Action, Card, CardSet, Month, Round};

use crate::Policy;

/// An action, perhaps after a shake, and the results of its playouts.
pub(super) struct Candidate {
    shake: Option<Month>,
    pub action: Action,
    /// Points that the policy's opinion holds against it.
    pub handicap: f64,
    total_points: f64,
    /// Rounds won, less rounds that another seat won.
    net_wins: i32,
    playouts: u32,
}

impl Candidate {
    pub fn first_action(&self) -> Action {
        self.shake.map_or(self.action, Action::Shake)
    }

    pub fn mean_points(&self) -> f64 {
        self.total_points / f64::from(self.playouts)
    }

    /// How it compares with others that have had as many playouts.
    pub fn standing(&self, win_points: f64) -> f64 {
        self.total_points + win_points * f64::from(self.net_wins) - self.handicap
    }

    pub fn play_out(&mut self, mut round: Round, policy: &impl Policy) {
        let seat = round.turn().expect("there is a decision to make");
        for action in self.shake.map(Action::Shake).into_iter().chain([self.action]) {
            round.apply(action, &mut ()).expect("hidden cards don't change what is legal");
        }
        policy.play_out(&mut round);
        self.total_points += round.points()[seat] as f64;
        self.net_wins += round.winner().map_or(0, |winner| if winner == seat { 1 } else { -1 });
        self.playouts += 1;
    }
}

/// The legal actions other than shakes, with one for each pair of twins.
pub(super) fn candidates(round: &Round, shake: Option<Month>) -> Vec<Candidate> {
    let actions = round.legal_actions().iter();
    actions
        .filter(|&action| !matches!(action, Action::Shake(_)) && twin(round, action) == action)
        .map(|action| Candidate {
            shake,
            action,
            handicap: 0.0,
            total_points: 0.0,
            net_wins: 0,
            playouts: 0,
        })
        .collect()
}

/// The first legal action that does the same: a month's two plain junk cards are alike.
pub(super) fn twin(round: &Round, action: Action) -> Action {
    let first_alike = |card: Card| {
        let alike = CardSet::PLAIN_JUNK & card.month()?;
        alike.first().filter(|_| alike.contains(card))
    };
    let twin = match action {
        Action::Play(card) => first_alike(card).map(Action::Play),
        Action::Choose(card) => first_alike(card).map(Action::Choose),
        _ => None,
    };
    twin.filter(|&twin| round.legal_actions().contains(twin)).unwrap_or(action)
}
