// Who is ahead.

import { call } from "../api/session.js";
import { number, signed, t } from "../text/translate.js";
import { classes, h, patch } from "../ui/dom.js";
import { choice } from "../ui/forms.js";
import { attempt } from "../ui/notices.js";
import { Pages } from "../ui/paging.js";

/** @import { Screen } from "../ui/navigation.js" */

/** @type {Api.Board[]} */
const BOARDS = ["BOARD_XP", "BOARD_CHIPS_WON"];
/** @type {Api.Period[]} */
const PERIODS = ["PERIOD_WEEK", "PERIOD_ALL_TIME"];

/** @type {Screen} */
export async function leaderboardScreen(root, signal) {
  let wanted = { board: BOARDS[0], period: PERIODS[0] };

  /** @param {Partial<typeof wanted>} changes */
  async function show(changes) {
    const asked = (wanted = { ...wanted, ...changes });
    /** @type {Api.Standing | undefined} */
    let own;
    const standings = await new Pages(async (pageToken) => {
      const page = await call(
        "LeaderboardService/GetLeaderboard",
        { ...asked, pageToken },
        { signal },
      );
      own = page.own;
      return [page.standings, page.nextPageToken];
    }).load();

    function draw() {
      const isOwn = (/** @type {Api.Standing} */ { player }) => player?.id === own?.player?.id;
      const rows =
        !own || standings.items.some(isOwn) ? standings.items : [...standings.items, own];
      patch(
        root,
        h("h1", {}, t("leaderboard")),
        h(
          "div",
          { class: "paper stack" },
          choice(
            t("rankBy"),
            BOARDS,
            (b) => t(b),
            asked.board,
            (board) => attempt(() => show({ board })),
          ),
          choice(
            t("period"),
            PERIODS,
            (p) => t(p),
            asked.period,
            (period) => attempt(() => show({ period })),
          ),
          h(
            "ol",
            { class: "rows" },
            rows.map((standing) => row(standing, isOwn(standing))),
          ),
          standings.moreButton(draw),
          h("p", { class: "quiet" }, !rows.length && `${t("noStandings")} `, t("leaderboardHelp")),
        ),
      );
    }
    if (asked === wanted) draw();
  }

  root.classList.add("narrow");
  await show({});
}

/** @param {Api.Standing} standing @param {boolean} own */
const row = ({ rank, player, value }, own) =>
  h(
    "li",
    { class: classes("", { own }), "aria-current": own },
    h("span", { class: "rank" }, number(rank)),
    h(
      "div",
      { class: "grow" },
      h("bdi", { class: "name" }, player?.displayName),
      player &&
        h("p", { class: "quiet" }, `${t("levelShort", { n: player.level })} ${t(player.title)}`),
    ),
    h("b", {}, Number(value) < 0 ? signed(value) : number(value)),
  );
