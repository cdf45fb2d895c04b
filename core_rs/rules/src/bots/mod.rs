//! Players that are not people.

mod greedy;
mod random;

pub use greedy::greedy;
pub use random::play_random_rounds;
