//! From piles to points: scores, settlements and payments.

mod carry;
mod go_calls;
pub(crate) mod junk;
mod payment;
mod score;
mod settlement;
mod tally;

pub use carry::Carry;
pub use go_calls::GoCalls;
pub use payment::{Payment, PaymentReason};
pub use score::{Score, ScoreKind, ScoreLine};
pub use settlement::{Debt, Multiplier, MultiplierKind, Settlement};
pub use tally::Tally;
