//! Actions, and moves: actions that know whether the server made them.

use gostop_core::{Action, Error, Result};

use super::pb::ActionKind;
use super::{FromWire, ToWire, named, pb};

/// An action, and whether the server played it for the seat.
#[derive(Clone, Copy)]
pub struct Move {
    pub action: Action,
    pub automatic: bool,
}

impl Move {
    /// The bit that an automatic move adds to its action's code.
    pub const AUTOMATIC: u8 = 128;

    pub fn code(self) -> Option<u8> {
        Some(self.action.code()? | if self.automatic { Self::AUTOMATIC } else { 0 })
    }
}

impl FromWire<i64> for Move {
    fn from_wire(code: i64) -> Result<Self> {
        let read = |code: u8| {
            Some(Self {
                action: Action::from_code(code & !Self::AUTOMATIC)?,
                automatic: code >= Self::AUTOMATIC,
            })
        };
        code.try_into()
            .ok()
            .and_then(read)
            .ok_or_else(|| Error::new(format!("{code} is not a move")))
    }
}

impl ToWire for Action {
    type Wire = pb::Action;

    fn to_wire(&self) -> pb::Action {
        let (kind, card, month) = match self {
            Self::Play(card) => (ActionKind::Play, card.to_wire(), 0),
            Self::Choose(card) => (ActionKind::Choose, card.to_wire(), 0),
            Self::Bomb(month) => (ActionKind::Bomb, 0, month.to_wire()),
            Self::Shake(month) => (ActionKind::Shake, 0, month.to_wire()),
            Self::Flip => (ActionKind::Flip, 0, 0),
            Self::Go => (ActionKind::Go, 0, 0),
            Self::Stop => (ActionKind::Stop, 0, 0),
            Self::Fold => (ActionKind::Fold, 0, 0),
            Self::Stay => (ActionKind::Stay, 0, 0),
        };
        pb::Action { kind: kind.into(), card, month }
    }
}

impl FromWire<pb::Action> for Action {
    fn from_wire(sent: pb::Action) -> Result<Self> {
        let action = match sent.kind() {
            ActionKind::Play => Self::Play(named("card", sent.card)?),
            ActionKind::Choose => Self::Choose(named("card", sent.card)?),
            ActionKind::Bomb => Self::Bomb(named("month", sent.month)?),
            ActionKind::Shake => Self::Shake(named("month", sent.month)?),
            ActionKind::Flip => Self::Flip,
            ActionKind::Go => Self::Go,
            ActionKind::Stop => Self::Stop,
            ActionKind::Fold => Self::Fold,
            ActionKind::Stay => Self::Stay,
            ActionKind::Unspecified => {
                return Err(Error::new(format!("kind: {} is not a kind of action", sent.kind)));
            }
        };
        let plain = action.to_wire();
        let unused = if plain.card == sent.card { "month" } else { "card" };
        if plain == sent {
            Ok(action)
        } else {
            Err(Error::new(format!("{unused}: must not be set for {action}")))
        }
    }
}
