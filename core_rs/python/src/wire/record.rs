//! Records and stacked deals.

use gostop_core::scenario::ReadyMadeDeal;
use gostop_core::{Record, Result, Seat, Setup, StackedDeal, commitment};

use super::cards::card_list;
use super::{FromWire, Move, ToWire, named, out_of_range, pb};

pub fn record(setup: &Setup, moves: impl Iterator<Item = (Seat, Move)>) -> pb::RoundRecord {
    let cut =
        |seat: Seat| pb::SeatCut { seat: seat.to_wire(), cut: setup.cuts[seat].bytes().to_vec() };
    pb::RoundRecord {
        version: Record::VERSION.into(),
        rules: Some(setup.rules.to_wire()),
        seats: setup.seats.to_wire(),
        dealer: setup.dealer.as_ref().map(ToWire::to_wire),
        carry: setup.carry.factor().into(),
        commitment: commitment(&setup.seed).to_vec(),
        seed: setup.seed.to_vec(),
        cuts: Seat::ALL.into_iter().map(cut).filter(|cut| !cut.cut.is_empty()).collect(),
        stacked_deal: setup.stacked.as_ref().map(ToWire::to_wire),
        actions: moves.map(|(seat, made)| recorded_action(seat, made)).collect(),
    }
}

fn recorded_action(seat: Seat, made: Move) -> pb::RecordedAction {
    pb::RecordedAction {
        seat: seat.to_wire(),
        action: Some(made.action.to_wire()),
        automatic: made.automatic,
    }
}

impl ToWire for StackedDeal {
    type Wire = pb::StackedDeal;

    fn to_wire(&self) -> pb::StackedDeal {
        pb::StackedDeal {
            hands: self.hands.iter().copied().map(card_list).collect(),
            table: self.table.to_wire(),
            stock: self.stock.to_wire(),
            dealer: self.dealer as i32,
        }
    }
}

impl FromWire<pb::StackedDeal> for StackedDeal {
    fn from_wire(sent: pb::StackedDeal) -> Result<Self> {
        Ok(Self {
            hands: named("hands", sent.hands)?,
            table: named("table", sent.table)?,
            stock: named("stock", sent.stock)?,
            dealer: sent.dealer.try_into().map_err(|_| out_of_range(sent.dealer).at("dealer"))?,
        })
    }
}

impl ToWire for ReadyMadeDeal {
    type Wire = pb::ReadyMadeDeal;

    fn to_wire(&self) -> pb::ReadyMadeDeal {
        let by_hand = |&(seat, action)| recorded_action(seat, Move { action, automatic: false });
        pb::ReadyMadeDeal {
            name: self.name.clone(),
            rules: Some(self.rules.to_wire()),
            deal: Some(self.deal.to_wire()),
            actions: self.actions.iter().map(by_hand).collect(),
        }
    }
}
