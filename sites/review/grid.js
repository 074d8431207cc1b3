// The tiles on the page, the cursor among them, and the selection.

import { byId, className, make } from "./dom.js";

/** @typedef {import("./server.js").Tile} Tile */

/** Under this confidence, a label is more likely wrong than right. */
const DOUBTFUL = 0.5;

export class Grid {
  /** @type {Tile[]} */
  tiles = [];
  cursor = 0;
  #anchor = 0;
  /** @type {Set<number>} */
  #selected = new Set();
  #list = byId("grid");

  constructor() {
    this.#list.addEventListener("click", (event) => {
      const item = event.target instanceof Element && event.target.closest("li");
      if (!item) return;
      const index = [...this.#list.children].indexOf(item);
      if (event.ctrlKey || event.metaKey) this.toggle(index);
      else this.moveTo(index, event.shiftKey);
    });
  }

  clear() {
    this.tiles = [];
    this.#selected.clear();
    this.#list.replaceChildren();
  }

  /** @param {Tile[]} tiles */
  append(tiles) {
    // An answered cell comes round again at the back of the queue.
    const shown = new Set(this.tiles.map((tile) => tile.id));
    const fresh = tiles.filter((tile) => !shown.has(tile.id));
    this.tiles.push(...fresh);
    this.#list.append(...fresh.map(draw));
  }

  get columns() {
    return getComputedStyle(this.#list).gridTemplateColumns.split(" ").length;
  }

  /** The selection, in the order of the page. */
  get chosen() {
    return [...this.#selected].sort((one, other) => one - other);
  }

  /**
   * @param {number} index
   * @param {boolean} [extend] selects all from where the cursor was last put
   */
  moveTo(index, extend = false) {
    if (this.tiles.length === 0) return;
    this.cursor = Math.min(Math.max(index, 0), this.tiles.length - 1);
    if (!extend) this.#anchor = this.cursor;
    const first = Math.min(this.#anchor, this.cursor);
    this.#select(Array.from({ length: Math.abs(this.cursor - this.#anchor) + 1 }, (_, step) => first + step));
    this.#list.children[this.cursor].scrollIntoView({ block: "nearest" });
  }

  /**
   * Moves the cursor and keeps the selection.
   * @param {number} index
   */
  roamTo(index) {
    const kept = this.chosen;
    this.moveTo(index);
    this.#select(kept);
  }

  /** @param {number} index */
  toggle(index) {
    const others = this.chosen.filter((other) => other !== index);
    this.cursor = this.#anchor = index;
    this.#select(this.#selected.has(index) ? others : [...others, index]);
  }

  selectAll() {
    this.#select([...this.tiles.keys()]);
  }

  /**
   * Shows an answer in place, so that nothing moves under the user's eyes.
   * @param {number[]} indices
   * @param {import("./server.js").Answer} answer
   */
  mark(indices, answer) {
    for (const index of indices) {
      const tile = this.tiles[index];
      const label = typeof answer === "object" ? answer.label : tile.label;
      const item = draw({ ...tile, label, guess: label, source: "review", confidence: 1 });
      tile.label = label;
      item.classList.add(answer === "delete" ? "deleted" : "answered");
      this.#list.children[index].replaceWith(item);
    }
  }

  /** @param {number[]} indices */
  #select(indices) {
    for (const index of this.#selected) this.#list.children[index].ariaSelected = "false";
    this.#selected = new Set(indices);
    for (const index of indices) this.#list.children[index].ariaSelected = "true";
    this.#list.querySelector(".cursor")?.classList.remove("cursor");
    const current = this.#list.children[this.cursor];
    current?.classList.add("cursor");
    this.#list.setAttribute("aria-activedescendant", current?.id ?? "");
  }
}

/** @param {Tile} tile */
function draw({ id, png, label, guess, confidence, source, site, group }) {
  const isRanked = confidence <= 1;
  const odds = isRanked ? `${Math.round(100 * confidence)}% likely` : "not ranked yet";
  const rival = isRanked && guess !== null && guess !== label ? [make("i", {}, `${className(guess)}?`)] : [];
  const item = make(
    "li",
    { id: `cell-${id}`, role: "option", ariaSelected: "false", title: `${className(label)}, ${odds}\nSource: ${source}\nSite: ${site}` },
    make("img", { src: `data:image/png;base64,${png}`, alt: "" }),
    make("p", {}, make("b", {}, className(label)), ...rival),
  );
  if (group > 1) item.append(make("small", {}, `×${group.toLocaleString("en")}`));
  item.classList.toggle("doubtful", confidence < DOUBTFUL);
  return item;
}
