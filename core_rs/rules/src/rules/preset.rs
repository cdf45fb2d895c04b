//! The preset table: the only code that tells one preset from another.

use super::Feat::{Bomb, Jjok, Joker, Stack, Sweep, Ttadak};
use super::{
    AskOrder, CardsOut, FeatSet, FourInHand, GoBak, GoBonus, HandJoker, Options, QuietTurn, Sale,
    Shake,
};
use crate::CardSet;
use crate::text::named_enum;

named_enum! {
    /// A named set of option values.
    Preset {
        /// A short, plain game for two.
        Quick = "quick",
        /// The classic game for two, to seven points.
        Matgo = "matgo",
        /// Matgo with the extras of online play.
        MatgoOnline = "matgo_online",
        /// The classic game for three, with up to six dealt in.
        Gostop = "gostop",
        /// A game for three with four dealt in, and a queue.
        Backroom = "backroom",
    }
}

/// The seat counts that a preset fixes.
pub(super) struct Seating {
    pub min_dealt: usize,
    pub max_dealt: usize,
    pub at_table: usize,
}

impl Preset {
    /// The preset's option values.
    pub const fn options(self) -> Options {
        match self {
            Self::Quick => QUICK,
            Self::Matgo => MATGO,
            Self::MatgoOnline => MATGO_ONLINE,
            Self::Gostop => GOSTOP,
            Self::Backroom => BACKROOM,
        }
    }

    pub(super) const fn seating(self) -> Seating {
        let (min_dealt, max_dealt, at_table) = match self {
            Self::Quick | Self::Matgo | Self::MatgoOnline => (2, 2, 2),
            Self::Gostop => (3, 6, 6),
            Self::Backroom => (3, 4, 6),
        };
        Seating { min_dealt, max_dealt, at_table }
    }
}

const MATGO: Options = Options {
    hand: 10,
    table: 8,
    jokers: CardSet::named(&["X2", "Y2"]),
    target: 7,
    double_junk: true,
    ribbon_count: true,
    godori: CardSet::named(&["02A", "04A", "08A"]),
    rain_three: 2,
    five_brights: 15,
    ppeok: true,
    steals: FeatSet::of(&[Stack, Bomb, Ttadak, Jjok, Sweep]),
    own_ppeok: 1,
    quiet_turn: QuietTurn::Round,
    shake: Shake::Any,
    bomb: true,
    bomb_doubles: false,
    hand_joker: HandJoker::Flip,
    bury_jokers: false,
    ppeok_prizes: false,
    four_in_hand: FourInHand::Win,
    four_points: 10,
    go_bonus: GoBonus::Standard,
    max_gos: 0,
    pi_bak: Some((1, 7)),
    pi_bak_always: false,
    gwang_bak: true,
    meongtta: true,
    go_bak: GoBak::None,
    cards_out: CardsOut::Nagari,
    ask_order: AskOrder::Play,
    sale: Sale::None,
};

const QUICK: Options = Options {
    hand: 7,
    table: 6,
    jokers: CardSet::EMPTY,
    target: 3,
    double_junk: false,
    ribbon_count: false,
    godori: CardSet::named(&["04A", "09A", "10A"]),
    rain_three: 3,
    ppeok: false,
    steals: FeatSet::of(&[]),
    shake: Shake::None,
    bomb: false,
    four_in_hand: FourInHand::None,
    go_bonus: GoBonus::DoubleEach,
    pi_bak: None,
    gwang_bak: false,
    meongtta: false,
    cards_out: CardsOut::Compare,
    ..MATGO
};

const MATGO_ONLINE: Options = Options {
    jokers: CardSet::named(&["X2", "X3"]),
    steals: FeatSet::of(&[Stack, Bomb, Ttadak, Jjok, Sweep, Joker]),
    own_ppeok: 2,
    quiet_turn: QuietTurn::Own,
    bomb_doubles: true,
    hand_joker: HandJoker::Draw,
    bury_jokers: true,
    ppeok_prizes: true,
    go_bak: GoBak::Double,
    ..MATGO
};

const GOSTOP: Options = Options {
    hand: 7,
    table: 6,
    target: 3,
    bomb_doubles: true,
    hand_joker: HandJoker::Draw,
    bury_jokers: true,
    ppeok_prizes: true,
    four_points: 3,
    pi_bak: Some((1, 5)),
    go_bak: GoBak::PaysAll,
    sale: Sale::Wide,
    ..MATGO
};

const BACKROOM: Options = Options {
    hand: 7,
    table: 6,
    jokers: CardSet::named(&["X2"]),
    target: 3,
    five_brights: 5,
    steals: FeatSet::of(&[Stack, Bomb]),
    shake: Shake::FirstTurn,
    four_in_hand: FourInHand::President,
    go_bonus: GoBonus::Add,
    max_gos: 3,
    pi_bak: Some((0, 5)),
    pi_bak_always: true,
    gwang_bak: false,
    meongtta: false,
    go_bak: GoBak::Double,
    cards_out: CardsOut::Draw,
    ask_order: AskOrder::Reverse,
    sale: Sale::Brights,
    ..MATGO
};
