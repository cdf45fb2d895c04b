// An evening with real cards: who plays, what each round paid, and the round being entered.

import { presetInfo } from "../api/catalog.js";
import { recall, remember } from "../storage.js";
import { t } from "../text/translate.js";

/**
 * People are named by their place in `Evening.names`.
 * @typedef {object} Entry
 * @property {number[]} playing
 * @property {Partial<Record<Api.Card, number>>} owners
 * @property {number} winner
 * @property {number[]} gos
 * @property {number[]} shakenMonths
 * @property {number[]} bombedMonths
 *
 * @typedef {object} Evening
 * @property {Api.Rules} rules
 * @property {string[]} names
 * @property {string} stake As typed.
 * @property {{points: number[], carry: number}[]} rounds
 * @property {number} carry
 * @property {Entry} entry
 */

/** @param {number[]} playing @returns {Entry} */
export const blankEntry = (playing) => ({
  playing,
  owners: {},
  winner: playing[0],
  gos: [],
  shakenMonths: [],
  bombedMonths: [],
});

/** @returns {Evening} */
export function loadEvening() {
  const rules = presetInfo("PRESET_GOSTOP").rules;
  const fresh = {
    rules,
    names: ["", "", ""],
    stake: "100",
    rounds: [],
    carry: 1,
    entry: blankEntry([0, 1, 2]),
  };
  return recall(
    "evening",
    fresh,
    (saved) =>
      hasShapeOf(saved, fresh) &&
      saved.rounds.every((/** @type {any} */ round) => Array.isArray(round.points)),
  );
}

/** @param {Evening} evening */
export const saveEvening = (evening) => remember("evening", evening);

/** @param {any} value @param {any} model @returns {boolean} */
function hasShapeOf(value, model) {
  if (Array.isArray(model)) return Array.isArray(value);
  if (typeof model !== "object") return typeof value === typeof model;
  return Boolean(value) && Object.keys(model).every((key) => hasShapeOf(value[key], model[key]));
}

/** @param {Evening} evening @param {number} person */
export const nameIn = ({ names }, person) =>
  names[person]?.trim() || t("playerName", { n: person + 1 });

/** @param {Entry} entry @param {number} person */
export const pileOf = ({ owners }, person) =>
  /** @type {Api.Card[]} */ (Object.keys(owners)).filter((card) => owners[card] === person);

/** @param {Evening} evening @param {number} person */
export const totalOf = ({ rounds }, person) =>
  rounds.reduce((sum, round) => sum + (round.points[person] ?? 0), 0);

/** @param {Evening} evening */
export function settleRequest({ rules, entry, carry }) {
  const { playing, winner, gos, shakenMonths, bombedMonths } = entry;
  return {
    rules,
    piles: playing.map((person) => ({ cards: pileOf(entry, person) })),
    winner: playing.indexOf(winner),
    gos: gos.map((person) => playing.indexOf(person)),
    shakenMonths,
    bombedMonths,
    carry,
  };
}

/**
 * Ends the round that is being entered. Without a settlement, nobody won it.
 * @param {Evening} evening @param {Api.Settlement} [settlement] @returns {Partial<Evening>}
 */
export function withRound({ names, rounds, entry, carry, rules }, settlement) {
  const points = names.map(() => 0);
  for (const debt of settlement?.debts ?? []) {
    points[entry.playing[debt.payer]] -= Number(debt.points);
    points[entry.winner] += Number(debt.points);
  }
  const doubled = rules.cardsOut === "CARDS_OUT_NAGARI" ? Math.min(carry * 2, 8) : carry;
  return {
    rounds: [...rounds, { points, carry }],
    carry: settlement ? 1 : doubled,
    entry: blankEntry(entry.playing),
  };
}
