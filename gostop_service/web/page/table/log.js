// What has happened at the table, newest first.

import { t } from "../text/translate.js";
import { cardImage } from "../ui/cards.js";
import { h } from "../ui/dom.js";

/** @import { Line } from "./narration.js" */

const CARDS_SHOWN = 4;

/** @param {Line[]} lines */
export const logList = (lines) =>
  h(
    "ol",
    { class: "log" },
    lines
      .toReversed()
      .map(({ id, text, cards }) =>
        h(
          "li",
          { key: id },
          h("span", {}, text),
          cards.length <= CARDS_SHOWN && cards.map((card) => cardImage(card, { alt: "" })),
        ),
      ),
  );

/** Beside the board, on a wide screen. @param {Line[]} lines */
export const sideLog = (lines) =>
  h(
    "aside",
    { class: "side", tabindex: 0, "aria-label": t("log") },
    h("h2", {}, t("log")),
    logList(lines),
  );
