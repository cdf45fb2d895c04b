// The public tables, to watch.

import { call } from "../api/session.js";
import { gameName, seatName } from "../text/names.js";
import { isolate, list, t } from "../text/translate.js";
import { h, patch } from "../ui/dom.js";
import { link } from "../ui/forms.js";
import { Pages } from "../ui/paging.js";

/** @import { Screen } from "../ui/navigation.js" */

/** @type {Screen} */
export async function tableListScreen(root, signal) {
  const tables = await new Pages(async (pageToken) => {
    const page = await call("LobbyService/ListTables", { pageToken }, { signal });
    return [page.tables, page.nextPageToken];
  }).load();
  const row = (/** @type {Api.Table} */ table) =>
    h(
      "li",
      {},
      h(
        "div",
        { class: "grow" },
        h("b", {}, gameName(table)),
        h("p", { class: "quiet" }, list(table.seats.map((seat) => isolate(seatName(seat))))),
      ),
      link(t("watch"), `#/watch/${table.id}`),
    );
  const draw = () =>
    patch(
      root,
      h("h1", {}, t("watchTables")),
      h(
        "div",
        { class: "paper stack" },
        tables.items.length
          ? h("ul", { class: "rows" }, tables.items.map(row))
          : h("p", {}, t("noTables")),
        tables.moreButton(draw),
      ),
    );
  root.classList.add("narrow");
  draw();
}
