//! The ppeoks that lie on the table.

use crate::{CardSet, Month, Seat};

/// Three cards of a month that one turn left on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ppeok {
    /// The month of the three cards.
    pub month: Month,
    /// Who made it.
    pub seat: Seat,
    /// Jokers buried with it.
    pub jokers: CardSet,
}

/// By month: who made the ppeok, and its jokers as the three bits above the month cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Ppeoks([Option<(Seat, u8)>; 12]);

impl Ppeoks {
    const JOKER_SHIFT: u32 = CardSet::MONTH_CARDS.len();

    pub fn insert(&mut self, ppeok: Ppeok) {
        *self.slot(ppeok.month) =
            Some((ppeok.seat, (ppeok.jokers.bits() >> Self::JOKER_SHIFT) as u8));
    }

    pub fn get(&self, month: Month) -> Option<Ppeok> {
        self.0[usize::from(month.number() - 1)].map(|packed| Self::unpack(month, packed))
    }

    pub fn remove(&mut self, month: Month) -> Option<Ppeok> {
        self.slot(month).take().map(|packed| Self::unpack(month, packed))
    }

    pub fn iter(&self) -> impl Iterator<Item = Ppeok> {
        (1..)
            .zip(self.0)
            .filter_map(|(number, slot)| Some(Self::unpack(Month::new(number)?, slot?)))
    }

    pub fn jokers(&self) -> CardSet {
        self.iter().map(|ppeok| ppeok.jokers).collect()
    }

    fn slot(&mut self, month: Month) -> &mut Option<(Seat, u8)> {
        &mut self.0[usize::from(month.number() - 1)]
    }

    fn unpack(month: Month, (seat, jokers): (Seat, u8)) -> Ppeok {
        Ppeok { month, seat, jokers: CardSet::from_bits(u64::from(jokers) << Self::JOKER_SHIFT) }
    }
}
