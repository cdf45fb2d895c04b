// A list that the server gives a page at a time.

import { t } from "../text/translate.js";
import { button } from "./forms.js";

/** @template T */
export class Pages {
  /** @type {T[]} */
  items = [];
  #token = "";

  /** @param {(pageToken: string) => Promise<[items: T[], nextPageToken: string]>} fetchPage */
  constructor(fetchPage) {
    this.fetchPage = fetchPage;
  }

  async load() {
    const [items, token] = await this.fetchPage(this.#token);
    this.items.push(...items);
    this.#token = token;
    return this;
  }

  /** @param {() => void} draw */
  moreButton(draw) {
    return Boolean(this.#token) && button(t("more"), () => this.load().then(draw));
  }
}
