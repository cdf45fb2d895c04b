//! Places at the table, and who takes them from round to round.

mod rotation;
mod seat;
mod seat_set;

pub use rotation::Rotation;
pub use seat::{BySeat, Seat};
pub use seat_set::SeatSet;
