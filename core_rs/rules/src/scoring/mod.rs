//! From piles to points: scores, settlements and payments.

mod carry;
mod counts;
mod go_calls;
mod payment;
mod score;
mod settlement;
mod surrender;
mod tally;

pub use carry::Carry;
pub use counts::Counts;
pub use go_calls::GoCalls;
pub use payment::{Payment, PaymentReason};
pub use score::{Score, ScoreKind, ScoreLine};
pub use settlement::{Debt, Multiplier, MultiplierKind, Settlement};
pub(crate) use surrender::surrendered;
pub use tally::Tally;
