//! The deck: cards, months, sets of each, and the stock.

mod card;
mod card_set;
mod month;
mod stock;

pub use card::Card;
pub use card_set::CardSet;
pub use month::{Month, MonthSet};
pub(crate) use stock::Stock;
