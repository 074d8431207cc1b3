// Builds the board and the number pad, and shows a game on them.

import { CELLS, DIGITS, PEERS, clashes, columnOf, rowOf } from "./sudoku.js";

/** @typedef {import("./game.js").Game} Game */

/** By the number of solutions found. */
const NOTICES = ["This puzzle has no solution.", "", "This puzzle has more than one solution."];

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function append(parent, tag, attributes) {
  const element = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * Unchanged text is left alone, so that it is neither laid out nor announced again.
 * @param {HTMLElement} element
 * @param {string | number} text
 */
function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = String(text);
}

export class View {
  /** @param {{select: (cell: number) => void, enter: (digit: number) => void}} actions */
  constructor({ select, enter }) {
    const rows = DIGITS.map(() => append(byId("board"), "div", { role: "row" }));
    this.cells = CELLS.map((cell) => {
      const element = append(rows[rowOf(cell)], "div", { role: "gridcell", id: `cell-${cell}` });
      element.addEventListener("pointerdown", () => select(cell));
      return element;
    });
    this.keys = DIGITS.map((digit) => {
      const key = append(byId("pad"), "button", { type: "button" });
      key.textContent = String(digit);
      key.addEventListener("click", () => enter(digit));
      return key;
    });
    byId("erase").addEventListener("click", () => enter(0));
  }

  /** @param {Game} game */
  show(game) {
    this.#showBoard(game);
    this.keys.forEach((key, index) => {
      key.classList.toggle("spent", game.board.filter((digit) => digit === index + 1).length >= 9);
    });
    setText(byId("left"), game.board.filter((digit) => digit === 0).length);
    setText(byId("wrong"), game.wrongEntries);
    byId("wrong").classList.toggle("some", game.wrongEntries > 0);
    setText(byId("notice"), NOTICES[game.solutions.length]);
    setText(byId("summary"), game.solved ? summary(game) : "");
    byId("solved").hidden = !game.solved;
    byId("board").hidden = false;
    byId("error").hidden = true;
  }

  /** @param {string} message */
  showError(message) {
    setText(byId("error-text"), message);
    byId("board").hidden = true;
    byId("error").hidden = false;
  }

  /** @param {Game} game */
  #showBoard({ board, puzzle, selected: cursor, solved }) {
    const selected = solved ? null : cursor;
    this.cells.forEach((element, cell) => {
      const digit = board[cell];
      const isGiven = puzzle[cell] !== 0;
      const place = `Row ${rowOf(cell) + 1}, column ${columnOf(cell) + 1}`;
      setText(element, digit || "");
      element.setAttribute("aria-label", `${place}: ${digit || "empty"}`);
      element.setAttribute("aria-readonly", String(isGiven));
      element.setAttribute("aria-selected", String(cell === selected));
      element.setAttribute("aria-invalid", String(clashes(board, cell)));
      element.classList.toggle("peer", selected !== null && PEERS[selected].includes(cell));
      element.classList.toggle("twin", selected !== null && digit !== 0 && digit === board[selected]);
    });
    if (selected === null) byId("board").removeAttribute("aria-activedescendant");
    else byId("board").setAttribute("aria-activedescendant", this.cells[selected].id);
  }
}

/** @param {Game} game */
function summary({ entries, wrongEntries, seconds }) {
  if (entries === 0) return "This board was already complete.";
  const time =
    seconds < 60
      ? `${seconds.toFixed(seconds < 10 ? 2 : 0)} s`
      : `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
  return `${entries} ${entries === 1 ? "entry" : "entries"} in ${time}, ${wrongEntries || "none"} wrong.`;
}
