//! Rules. An option that a message leaves unset keeps its preset's value.

use gostop_core::{Feat, FeatSet, Options, Preset, Result, Rules};

use super::cards::card_list;
use super::{FromWire, ToWire, named, out_of_range, pb, same_names};

same_names!(Preset, Preset: Quick Matgo MatgoOnline Gostop Backroom);
same_names!(Feat, Feat: Stack Bomb Ttadak Jjok Sweep Joker);
same_names!(QuietTurn, QuietTurn: Own Round);
same_names!(Shake, ShakeRule: None Any FirstTurn);
same_names!(HandJoker, HandJoker: Flip Draw);
same_names!(FourInHand, FourInHand: None Win President);
same_names!(GoBonus, GoBonus: Standard Add DoubleEach);
same_names!(GoBak, GoBak: None Double PaysAll);
same_names!(CardsOut, CardsOut: Nagari Draw Compare);
same_names!(AskOrder, AskOrder: Play Reverse);
same_names!(Sale, SaleRule: None Brights Wide);

/// Each option has the same name in both forms. The compiler refuses a list that leaves one out.
macro_rules! option_fields {
    (plain: $($plain:ident)+; enums: $($choice:ident)+; messages: $($message:ident by $write:ident)+) => {
        impl ToWire for Rules {
            type Wire = pb::Rules;

            fn to_wire(&self) -> pb::Rules {
                pb::Rules {
                    preset: self.preset().to_wire(),
                    $($plain: Some(self.$plain.into()),)+
                    $($choice: self.$choice.to_wire(),)+
                    $($message: Some($write(self.$message)),)+
                }
            }
        }

        impl FromWire<pb::Rules> for Rules {
            fn from_wire(sent: pb::Rules) -> Result<Self> {
                let preset: Preset = named("preset", sent.preset)?;
                let base = preset.options();
                Self::new(preset, Options {
                    $($plain: option(stringify!($plain), sent.$plain, base.$plain)?,)+
                    $($choice: option(stringify!($choice), Some(sent.$choice).filter(|&n| n != 0), base.$choice)?,)+
                    $($message: option(stringify!($message), sent.$message, base.$message)?,)+
                })
            }
        }
    };
}
option_fields! {
    plain: hand table target double_junk ribbon_count rain_three five_brights ppeok own_ppeok bomb
        bomb_doubles bury_jokers ppeok_prizes four_points max_gos pi_bak_always gwang_bak meongtta;
    enums: quiet_turn shake hand_joker four_in_hand go_bonus go_bak cards_out ask_order sale;
    messages: jokers by card_list godori by card_list steals by feat_list pi_bak by pi_bak_range
}

fn option<T: FromWire<Wire>, Wire>(name: &str, sent: Option<Wire>, preset_value: T) -> Result<T> {
    sent.map_or(Ok(preset_value), |wire| named(name, wire))
}

fn feat_list(feats: FeatSet) -> pb::FeatList {
    pb::FeatList { feats: feats.iter().map(|feat| feat.to_wire()).collect() }
}

fn pi_bak_range(range: Option<(u8, u8)>) -> pb::PiBak {
    let (min, max) = range.unwrap_or_default();
    pb::PiBak { enabled: range.is_some(), min: min.into(), max: max.into() }
}

impl FromWire<pb::FeatList> for FeatSet {
    fn from_wire(list: pb::FeatList) -> Result<Self> {
        list.feats.into_iter().map(Feat::from_wire).collect()
    }
}

impl FromWire<pb::PiBak> for Option<(u8, u8)> {
    fn from_wire(range: pb::PiBak) -> Result<Self> {
        range
            .enabled
            .then(|| Ok((u8::from_wire(range.min)?, u8::from_wire(range.max)?)))
            .transpose()
    }
}

impl FromWire<i32> for u8 {
    fn from_wire(number: i32) -> Result<Self> {
        number.try_into().map_err(|_| out_of_range(number))
    }
}

impl FromWire<bool> for bool {
    fn from_wire(flag: bool) -> Result<Self> {
        Ok(flag)
    }
}
