// The options of a game: to read, and to change.

import { catalog, presetInfo } from "../api/catalog.js";
import { cardName } from "../text/names.js";
import { list, number, t } from "../text/translate.js";
import { h } from "./dom.js";
import { checkbox, choice, choices, field, range, select } from "./forms.js";
import { billLine } from "./settlement.js";

/** @typedef {Exclude<keyof Api.Rules, "preset">} Option */
/** @typedef {Parameters<typeof t>[0]} Key */

/** @type {Api.Feat[]} */
const FEATS = ["FEAT_STACK", "FEAT_BOMB", "FEAT_TTADAK", "FEAT_JJOK", "FEAT_SWEEP", "FEAT_JOKER"];

/**
 * The values on offer. The server is the judge of which go together.
 * @type {Record<Option, number[] | Key[] | "switch" | "cards" | "feats" | "piBak">}
 */
const OPTIONS = {
  target: range(1, 20),
  hand: range(1, 11),
  table: range(0, 12),
  fiveBrights: range(0, 30),
  rainThree: range(0, 5),
  fourPoints: range(0, 30),
  ownPpeok: range(0, 4),
  maxGos: range(0, 9),
  shake: ["SHAKE_RULE_NONE", "SHAKE_RULE_ANY", "SHAKE_RULE_FIRST_TURN"],
  quietTurn: ["QUIET_TURN_OWN", "QUIET_TURN_ROUND"],
  handJoker: ["HAND_JOKER_FLIP", "HAND_JOKER_DRAW"],
  fourInHand: ["FOUR_IN_HAND_NONE", "FOUR_IN_HAND_WIN", "FOUR_IN_HAND_PRESIDENT"],
  goBonus: ["GO_BONUS_STANDARD", "GO_BONUS_ADD", "GO_BONUS_DOUBLE_EACH"],
  goBak: ["GO_BAK_NONE", "GO_BAK_DOUBLE", "GO_BAK_PAYS_ALL"],
  cardsOut: ["CARDS_OUT_NAGARI", "CARDS_OUT_DRAW", "CARDS_OUT_COMPARE"],
  askOrder: ["ASK_ORDER_PLAY", "ASK_ORDER_REVERSE"],
  sale: ["SALE_RULE_NONE", "SALE_RULE_BRIGHTS", "SALE_RULE_WIDE"],
  doubleJunk: "switch",
  ribbonCount: "switch",
  ppeok: "switch",
  ppeokPrizes: "switch",
  bomb: "switch",
  bombDoubles: "switch",
  buryJokers: "switch",
  gwangBak: "switch",
  meongtta: "switch",
  piBakAlways: "switch",
  piBak: "piBak",
  steals: "feats",
  jokers: "cards",
  godori: "cards",
};
const NAMES = /** @type {Option[]} */ (Object.keys(OPTIONS));

/** @param {Option} option */
const labelOf = (option) => t(`option.${option}`);

/** @param {Api.Rules[Option] | Key} value @returns {string} */
function valueName(value) {
  if (typeof value === "string") return t(value);
  if (typeof value === "number") return number(value);
  if (typeof value !== "object") return t(value ? "yes" : "no");
  if ("cards" in value) return list(value.cards.map(cardName)) || t("none");
  if ("feats" in value) return list(value.feats.map((feat) => t(feat))) || t("none");
  return value.enabled ? t("fromTo", { min: value.min, max: value.max }) : t("no");
}

/** The options that differ from the preset's. @param {Api.Rules} rules */
export const changedOptions = (rules) =>
  NAMES.filter(
    (name) => valueName(rules[name]) !== valueName(presetInfo(rules.preset).rules[name]),
  );

/** @param {Api.Rules} rules */
export const optionList = (rules, options = NAMES) =>
  h(
    "dl",
    { class: "bill options" },
    options.map((name) => billLine(labelOf(name), valueName(rules[name]))),
  );

/** @param {Api.Preset} preset @param {(preset: Api.Preset) => void} set */
export function presetPicker(preset, set) {
  const presets = catalog.presets.flatMap(({ rules }) => rules?.preset ?? []);
  return [
    choice(t("game"), presets, (option) => t(option), preset, set),
    h("p", { class: "quiet" }, t(`about.${preset}`)),
  ];
}

/** @param {Api.Rules} rules @param {(rules: Api.Rules) => void} set */
export function houseRulesEditor(rules, set) {
  const changed = changedOptions(rules).length;
  const controls = NAMES.map((name) =>
    control(rules, name, (value) => set({ ...rules, [name]: value })),
  );
  return h(
    "details",
    { key: "house rules" },
    h("summary", {}, changed ? t("houseRulesChanged", { n: changed }) : t("houseRules")),
    h("div", { class: "fields" }, controls),
  );
}

/** @param {Api.Rules} rules @param {Option} name @param {(value: unknown) => void} set */
function control(rules, name, set) {
  const [kind, label] = [OPTIONS[name], labelOf(name)];
  if (kind === "switch") return checkbox(label, Boolean(rules[name]), set);
  if (kind === "feats") {
    return choices(
      label,
      FEATS,
      (feat) => t(feat),
      rules.steals?.feats ?? [],
      (feats) => set({ feats }),
    );
  }
  if (kind === "cards") {
    const offered = name === "jokers" ? "CARD_KIND_JOKER" : "CARD_KIND_ANIMAL";
    const cards = catalog.deck.filter((info) => info.kind === offered).map(({ card }) => card);
    const chosen = (name === "jokers" ? rules.jokers : rules.godori)?.cards ?? [];
    return choices(label, cards, cardName, chosen, (picked) => set({ cards: picked }));
  }
  if (kind === "piBak") {
    const piBak = rules.piBak ?? { enabled: false, min: 0, max: 0 };
    const limit = (/** @type {"min" | "max"} */ end) =>
      field(
        t(`option.piBak.${end}`),
        select(range(0, 15), number, piBak[end], (n) => set({ ...piBak, [end]: n })),
      );
    const toggle = checkbox(label, piBak.enabled, (enabled) => set({ ...piBak, enabled }));
    return [toggle, piBak.enabled && limit("min"), piBak.enabled && limit("max")];
  }
  /** @type {(number | Key)[]} */
  const values = kind;
  return field(
    label,
    select(values, valueName, /** @type {number | Key} */ (rules[name]), set),
    typeof values[0] === "string" ? "wordy" : "",
  );
}
