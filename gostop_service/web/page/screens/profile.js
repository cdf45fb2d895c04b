// The player's name, level, record and chips.

import { isRefusal } from "../api/errors.js";
import { call, forgetPlayer, profile, refreshProfile, setProfile, token } from "../api/session.js";
import { chips, number, points, signed, t, when } from "../text/translate.js";
import { askFirst, closeDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { button, field, handler, input, link } from "../ui/forms.js";
import { go } from "../ui/navigation.js";
import { explain, toast } from "../ui/notices.js";
import { Pages } from "../ui/paging.js";
import { billLine, signClass } from "../ui/settlement.js";

/** @import { Screen } from "../ui/navigation.js" */

/** Left empty, it keeps the present name. @param {{typed: string}} name */
export const nameField = (name) =>
  field(
    t("yourName"),
    input(name.typed, (typed) => (name.typed = typed), {
      dir: "auto",
      placeholder: profile?.player?.displayName,
    }),
  );

/** @param {{typed: string}} name */
export async function saveName({ typed }) {
  if (typed.trim())
    setProfile((await call("AccountService/SetDisplayName", { displayName: typed })).profile);
}

/** @type {Screen} */
export async function profileScreen(root, signal) {
  await token();
  await refreshProfile();
  const name = { typed: profile?.player?.displayName ?? "" };
  const statement = await new Pages(async (pageToken) => {
    const page = await call("HistoryService/ListStatement", { pageToken }, { signal });
    return [page.entries, page.nextPageToken];
  }).load();

  async function rename() {
    await saveName(name);
    toast(t("saved"));
    draw();
  }

  async function erase() {
    await call("AccountService/DeleteAccount", {}).catch((error) => {
      if (!isRefusal(error, "TOKEN_INVALID")) throw error;
      if (error.afterLostReply) return; // the lost try worked, and took the token with it
      closeDialog();
      toast(explain(error));
    });
    forgetPlayer();
    go("");
  }

  function draw() {
    patch(
      root,
      h("h1", {}, h("bdi", {}, profile?.player?.displayName)),
      profile && standing(profile),
      h(
        "section",
        { class: "paper stack" },
        h(
          "form",
          { class: "row joined", onsubmit: handler(rename) },
          nameField(name),
          h("button", { class: "button" }, t("save")),
        ),
        h("p", { class: "quiet" }, t("guestHelp")),
        button(t("deleteAccount"), () => askFirst(t("deleteAccount"), t("deleteHelp"), erase)),
      ),
      h(
        "section",
        { class: "paper stack" },
        h("h2", {}, t("statement")),
        h("ul", { class: "rows" }, statement.items.map(entryRow)),
        statement.moreButton(draw),
      ),
    );
  }

  root.classList.add("narrow");
  draw();
}

/** @param {Api.Profile} me */
function standing(me) {
  const [xp, from, to] = [me.xp, me.levelXp, me.nextLevelXp].map(Number);
  return h(
    "section",
    { class: "paper stack" },
    me.player && h("h2", {}, `${t("levelShort", { n: me.player.level })} · ${t(me.player.title)}`),
    h("progress", { value: to ? (xp - from) / (to - from) : 1, "aria-label": t("BOARD_XP") }),
    h(
      "dl",
      { class: "bill" },
      billLine(t("BOARD_XP"), to ? t("outOf", { n: xp, total: to }) : number(xp)),
      billLine(t("wallet"), chips(me.walletChips)),
      Number(me.stackChips) > 0 && billLine(t("onTable"), chips(me.stackChips)),
      billLine(t("record"), t("recordIs", { wins: me.wins, losses: me.losses, draws: me.draws })),
    ),
    me.bestRoundId &&
      link(t("bestRound", { points: points(me.bestRoundPoints) }), `#/round/${me.bestRoundId}`),
  );
}

/** @param {Api.StatementEntry} entry */
function entryRow({ reason, walletChange, stackChange, time }) {
  const change = Number(walletChange) || Number(stackChange);
  return h(
    "li",
    {},
    h("div", { class: "grow" }, t(reason), h("p", { class: "quiet" }, when(time))),
    h("b", { class: signClass(change) }, signed(change)),
  );
}
