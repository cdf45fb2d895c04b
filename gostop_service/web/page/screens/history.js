// The player's past rounds.

import { call } from "../api/session.js";
import { outcomeName, stakeName } from "../text/names.js";
import { isolate, list, signed, t, when } from "../text/translate.js";
import { h, patch } from "../ui/dom.js";
import { Pages } from "../ui/paging.js";
import { signClass } from "../ui/settlement.js";

/** @import { Screen } from "../ui/navigation.js" */

/** @type {Screen} */
export async function historyScreen(root, signal) {
  const rounds = await new Pages(async (pageToken) => {
    const page = await call("HistoryService/ListRounds", { pageToken }, { signal });
    return [page.rounds, page.nextPageToken];
  }).load();
  const draw = () =>
    patch(
      root,
      h("h1", {}, t("history")),
      h(
        "div",
        { class: "paper stack" },
        h("p", { class: "quiet" }, t(rounds.items.length ? "historyHelp" : "noRounds")),
        h("ul", { class: "rows" }, rounds.items.map(row)),
        rounds.moreButton(draw),
      ),
    );
  root.classList.add("narrow");
  draw();
}

/** @param {Api.RoundSummary} round */
function row({ id, preset, stake, seat, outcomes, endTime }) {
  const own = outcomes.find((outcome) => outcome.seat === seat);
  const others = outcomes
    .filter((outcome) => outcome !== own)
    .map((other) => isolate(outcomeName(other)));
  return h(
    "li",
    {},
    h(
      "a",
      { class: "grow", href: `#/round/${id}` },
      h("b", {}, `${t(own?.outcome ?? "OUTCOME_VOID")} · ${list(others)}`),
      h("p", { class: "quiet" }, `${t(preset)} · ${stakeName(stake)} · ${when(endTime)}`),
    ),
    own && h("b", { class: signClass(own.points) }, t("pointsShort", { n: signed(own.points) })),
  );
}
