//! A place at the table.

use std::fmt;
use std::ops::{Index, IndexMut};

use crate::Result;
use crate::error::ensure;

/// One of a table's six places. Play goes to the next higher seat and wraps round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(super) u8);

impl Seat {
    /// How many places a table has.
    pub const COUNT: usize = 6;
    /// Every seat, in order.
    pub const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The seat with this number.
    ///
    /// # Errors
    /// The number is not from 0 to 5.
    pub fn new(number: u64) -> Result<Self> {
        ensure!(number < Self::COUNT as u64, "there is no seat {number}: seats are 0 to 5");
        Ok(Self(number as u8))
    }

    /// The seat's number, from 0 to 5.
    pub const fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One value for each of the six seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySeat<T>(pub [T; Seat::COUNT]);

impl<T> BySeat<T> {
    /// Makes each seat's value.
    pub fn from_fn(value: impl FnMut(Seat) -> T) -> Self {
        Self(Seat::ALL.map(value))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[usize::from(seat.0)]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[usize::from(seat.0)]
    }
}
