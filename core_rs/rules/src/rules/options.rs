//! Every option, and the values that it may take.

use super::{
    AskOrder, CardsOut, FeatSet, FourInHand, GoBak, GoBonus, HandJoker, MAX_PLAYERS, QuietTurn,
    Sale, Shake,
};
use crate::error::{ensure, within};
use crate::{CardSet, Result};

/// The value of every option, unchecked. [`Rules::new`](crate::Rules::new) checks them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Options {
    /// Cards dealt to each seat: 1 to 12.
    pub hand: u8,
    /// Cards dealt to the table: 0 to 36.
    pub table: u8,
    /// The jokers in the deck.
    pub jokers: CardSet,
    /// The score that allows a Stop: 1 to 100.
    pub target: u8,
    /// Whether `D` cards are worth two junk, and the cup may be.
    pub double_junk: bool,
    /// Whether five or more ribbons score by their number.
    pub ribbon_count: bool,
    /// The three animals that score five together.
    pub godori: CardSet,
    /// Points for three brights with the rain man among them: 0 to 100.
    pub rain_three: u8,
    /// Points for all five brights: 0 to 100.
    pub five_brights: u8,
    /// Whether the stock is flipped before the played card captures.
    pub ppeok: bool,
    /// The feats that cost each opponent junk.
    pub steals: FeatSet,
    /// Junk owed for taking one's own ppeok: 0 to 10.
    pub own_ppeok: u8,
    /// Which turn is too late for a jjok, ttadak or sweep.
    pub quiet_turn: QuietTurn,
    /// When a player may shake.
    pub shake: Shake,
    /// Whether bombs are allowed.
    pub bomb: bool,
    /// Whether a bomb doubles a win, as a shake does.
    pub bomb_doubles: bool,
    /// What takes the place of a joker played from the hand.
    pub hand_joker: HandJoker,
    /// Whether jokers flipped on the way to a ppeok stay with it.
    pub bury_jokers: bool,
    /// Whether opening ppeoks and ttadaks pay, and a third ppeok wins.
    pub ppeok_prizes: bool,
    /// What being dealt four of a month brings.
    pub four_in_hand: FourInHand,
    /// Points for being dealt four of a month: 0 to 100.
    pub four_points: u8,
    /// How Gos raise a win.
    pub go_bonus: GoBonus,
    /// The most Gos that a player may call, up to 100, or 0 for no limit.
    pub max_gos: u8,
    /// The least and the most junk, from 0 to 100, with which a loser pays double.
    pub pi_bak: Option<(u8, u8)>,
    /// Whether pi-bak holds even when the winner has under ten junk.
    pub pi_bak_always: bool,
    /// Whether a loser with no bright pays double to a winner with three.
    pub gwang_bak: bool,
    /// Whether seven animals double a win.
    pub meongtta: bool,
    /// What it costs to call Go and lose.
    pub go_bak: GoBak,
    /// How a round ends when nobody has a turn left.
    pub cards_out: CardsOut,
    /// The order in which seats are asked to fold or stay.
    pub ask_order: AskOrder,
    /// What a seat that is forced out is paid for.
    pub sale: Sale,
}

impl Options {
    pub(super) fn check(&self, seats: usize) -> Result<()> {
        within("hand", self.hand, 1, 12)?;
        // Any 37 cards hold four of some month, so every deal would be void.
        within("table", self.table, 0, 36)?;
        within("target", self.target, 1, 100)?;
        within("rain_three", self.rain_three, 0, 100)?;
        within("five_brights", self.five_brights, 0, 100)?;
        within("own_ppeok", self.own_ppeok, 0, 10)?;
        within("four_points", self.four_points, 0, 100)?;
        within("max_gos", self.max_gos, 0, 100)?;
        if let Some((least, most)) = self.pi_bak {
            within("pi_bak", most, 0, 100)?;
            ensure!(least <= most, "pi_bak: {least} is more than {most}");
        }
        let strangers = self.jokers - CardSet::JOKERS;
        ensure!(strangers.is_empty(), "jokers: {strangers} is not one of {}", CardSet::JOKERS);
        ensure!(
            self.godori.len() == 3 && CardSet::ANIMALS.contains_all(self.godori),
            "godori: must be three of the animals {}",
            CardSet::ANIMALS
        );
        ensure!(
            self.cards_out != CardsOut::Compare || seats == 2,
            "cards_out: compare is for two seats only"
        );
        let hands = seats.max(2 * seats.min(MAX_PLAYERS));
        let needed = hands * usize::from(self.hand) + usize::from(self.table);
        ensure!(
            needed <= 48,
            "hand, table: the cards can't last: a round would need {needed} of the 48"
        );
        Ok(())
    }
}
