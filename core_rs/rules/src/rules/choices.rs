//! The values of the options that are neither numbers nor switches.

use crate::text::named_enum;

named_enum! {
    /// A capture that may cost the opponents junk.
    Feat {
        /// Taking three of a month from the table with the fourth.
        Stack = "stack",
        /// Taking a table card with three of its month from the hand.
        Bomb = "bomb",
        /// The played and the flipped card take the other two of their month.
        Ttadak = "ttadak",
        /// The flipped card takes the card just played.
        Jjok = "jjok",
        /// Emptying the table.
        Sweep = "sweep",
        /// Capturing a joker.
        Joker = "joker",
    }
}

/// A set of feats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FeatSet(u8);

impl FeatSet {
    /// The set of these feats.
    pub const fn of(feats: &[Feat]) -> Self {
        match feats {
            [] => Self(0),
            [first, rest @ ..] => Self(1 << *first as u8 | Self::of(rest).0),
        }
    }

    /// Whether the feat is in the set.
    pub const fn contains(self, feat: Feat) -> bool {
        self.0 >> feat as u8 & 1 == 1
    }

    /// The feats, in order.
    pub fn iter(self) -> impl Iterator<Item = Feat> {
        Feat::ALL.iter().copied().filter(move |&feat| self.contains(feat))
    }
}

impl FromIterator<Feat> for FeatSet {
    fn from_iter<I: IntoIterator<Item = Feat>>(feats: I) -> Self {
        Self(feats.into_iter().fold(0, |bits, feat| bits | Self::of(&[feat]).0))
    }
}

named_enum! {
    /// Which turn is too late for a jjok, ttadak or sweep to count.
    QuietTurn {
        /// Each player's last.
        Own = "own",
        /// The round's last.
        Round = "round",
    }
}

named_enum! {
    /// When three of a month may be shown to double a win.
    Shake {
        /// Never.
        None = "none",
        /// On any turn.
        Any = "any",
        /// Until the player has finished a turn.
        FirstTurn = "first_turn",
    }
}

named_enum! {
    /// What takes the place of a joker played from the hand.
    HandJoker {
        /// The top of the stock is turned up and played.
        Flip = "flip",
        /// The top of the stock goes into the hand, and the player acts again.
        Draw = "draw",
    }
}

named_enum! {
    /// What being dealt four of a month brings.
    FourInHand {
        /// Nothing.
        None = "none",
        /// The round, at once: chongtong.
        Win = "win",
        /// Points at once, and the four cards.
        President = "president",
    }
}

named_enum! {
    /// How Gos raise a win.
    GoBonus {
        /// A point for each of the winner's, and a doubling for each from the third on.
        Standard = "standard",
        /// A point for each of the winner's.
        Add = "add",
        /// A doubling for each, whoever called it.
        DoubleEach = "double_each",
    }
}

named_enum! {
    /// What it costs to call Go and lose.
    GoBak {
        /// Nothing more.
        None = "none",
        /// Twice as much.
        Double = "double",
        /// The first loser to have called Go pays for every loser.
        PaysAll = "pays_all",
    }
}

named_enum! {
    /// How a round ends when nobody has a turn left.
    CardsOut {
        /// No winner, and the next round counts double.
        Nagari = "nagari",
        /// No winner.
        Draw = "draw",
        /// The higher score wins.
        Compare = "compare",
    }
}

named_enum! {
    /// The order in which seats are asked to fold or stay.
    AskOrder {
        /// Upwards from the seat after the dealer.
        Play = "play",
        /// Downwards from the seat before the dealer.
        Reverse = "reverse",
    }
}

named_enum! {
    /// What a seat that is forced out is paid for.
    Sale {
        /// Nothing.
        None = "none",
        /// A point for each bright.
        Brights = "brights",
        /// Two for each bright, `D` card, joker and the cup; doubled by three of a month.
        Wide = "wide",
    }
}
