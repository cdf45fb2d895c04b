//! Rules in JSON: a preset's name, or an object with `preset` and the options that differ.

use std::fmt;
use std::str::FromStr;

use serde_json::{Map, Value};

use super::{FromJson, Object, ToJson, parse, without_bom};
use crate::{Error, Options, Preset, Result, Rules};

/// An option's key is its field's name. The compiler refuses a list that leaves one out.
macro_rules! option_keys {
    ($($option:ident)+) => {
        fn read_options(object: &mut Object, preset: Options) -> Result<Options> {
            Ok(Options { $($option: object.present(stringify!($option))?.unwrap_or(preset.$option),)+ })
        }

        fn write_options(options: &Options, object: &mut Map<String, Value>) {
            $(object.insert(stringify!($option).to_owned(), options.$option.to_json());)+
        }
    };
}
option_keys! {
    hand table jokers target double_junk ribbon_count godori rain_three five_brights ppeok steals
    own_ppeok quiet_turn shake bomb bomb_doubles hand_joker bury_jokers ppeok_prizes four_in_hand
    four_points go_bonus max_gos pi_bak pi_bak_always gwang_bak meongtta go_bak cards_out ask_order
    sale
}

impl FromJson for Rules {
    fn from_json(value: &Value) -> Result<Self> {
        if let Some(name) = value.as_str() {
            return preset_named(name);
        }
        let mut object = Object::new(value)?;
        let preset: Preset = object.required("preset")?;
        let options = read_options(&mut object, preset.options())?;
        object.finish("option")?;
        Self::new(preset, options)
    }
}

impl ToJson for Rules {
    fn to_json(&self) -> Value {
        let mut object = Map::from_iter([("preset".to_owned(), self.preset().to_json())]);
        write_options(self, &mut object);
        object.into()
    }
}

fn preset_named(name: &str) -> Result<Rules> {
    name.parse::<Preset>().map(Rules::from).map_err(|error| error.at("preset"))
}

/// Reads a preset's name, or house rules as JSON.
///
/// ```
/// use gostop_core::Rules;
///
/// let rules: Rules = r#"{"preset": "Matgo Online", "target": 5}"#.parse()?;
/// assert_eq!(rules.to_string().parse(), Ok(rules));
/// # Ok::<(), gostop_core::Error>(())
/// ```
impl FromStr for Rules {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = without_bom(text).trim();
        if text.starts_with(['{', '"']) {
            Self::from_json(&parse(text.as_bytes())?)
        } else {
            preset_named(text)
        }
    }
}

/// Writes JSON with every option spelled out, in a fixed order.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_json().fmt(f)
    }
}
