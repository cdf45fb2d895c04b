//! Bots for every set of rules. Their only input is a [`Knowledge`](gostop_core::Knowledge), which
//! holds no hidden card, and a seed. Budgets are counted in playouts, so a seed repeats.
//!
//! ```
//! use gostop_bots::Level;
//! use gostop_core::{Knowledge, Preset, SeatSet, Setup};
//!
//! let round = Setup::new(Preset::Matgo.into(), SeatSet::lowest(2), [7; 32]).deal()?.open(&mut ());
//! let knowledge = Knowledge::after(&round, &[])?.expect("nobody was dealt four of a month");
//! assert!(round.legal_actions().contains(Level::Easy.decide(&knowledge, 1)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod level;
mod policy;
mod search;

pub use level::{Level, rank_actions};
pub use policy::{Family, Fitted, Gradient, Greedy, Policy, Weights};
pub use search::Search;
