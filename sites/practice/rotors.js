// What the rotation pages share: turning four things round, the buttons that do it, and the panel.

import { choose } from "./switches.js";
import { append, byId, setText } from "./view.js";

const TURN_MS = 220;

/**
 * The four places of a 2×2 block, clockwise from its top left.
 * @param {number} corner
 * @param {number} side
 */
export const ringOf = (corner, side) => [corner, corner + 1, corner + side + 1, corner + side];

/**
 * The top-left place of every block.
 * @param {number} side
 */
export function cornersOf(side) {
  return [...Array(side * (side - 1)).keys()].filter((place) => place % side < side - 1);
}

/**
 * Passes the item in each place of a ring on to the next.
 * @template T
 * @param {T[]} items
 * @param {number[]} ring
 */
export function cycle(items, ring) {
  const moving = ring.map((place) => items[place]);
  moving.forEach((item, index) => (items[ring[(index + 1) % ring.length]] = item));
}

/**
 * @template T
 * @param {T[]} items
 */
export const pick = (items) => items[Math.floor(Math.random() * items.length)];

/**
 * Puts a button wherever four places meet.
 * @param {HTMLElement} stage
 * @param {number} side
 * @param {(corner: number, back: boolean) => void} press `back` for a right click or Shift
 */
export function appendRotors(stage, side, press) {
  for (const corner of cornersOf(side)) {
    const [row, column] = [Math.floor(corner / side) + 1, (corner % side) + 1];
    const label = `Turn the block at row ${row}, column ${column}`;
    const rotor = append(stage, "button", { type: "button", class: "rotor", "aria-label": label });
    rotor.style.setProperty("--row", String(row));
    rotor.style.setProperty("--column", String(column));
    rotor.addEventListener("click", (event) => press(corner, event.shiftKey));
    rotor.addEventListener("contextmenu", () => press(corner, true));
  }
}

/**
 * Animates elements that have just been passed round, along an arc and upright.
 * @param {HTMLElement[]} elements
 * @param {number} degrees how far they have come, clockwise
 */
export function swing(elements, degrees) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const middles = elements.map((it) => [it.offsetLeft + it.offsetWidth / 2, it.offsetTop + it.offsetHeight / 2]);
  const pivot = [0, 1].map((axis) => middles.reduce((sum, middle) => sum + middle[axis], 0) / middles.length);
  elements.forEach((element, index) => {
    const [x, y] = [0, 1].map((axis) => pivot[axis] - middles[index][axis]);
    // They draw in on the way, so that they pass their neighbours and stay on the board.
    const frames = [[-degrees, 1], [-degrees / 2, 0.72], [0, 1]].map(([angle, scale]) => ({
      transform: `translate(${x}px, ${y}px) rotate(${angle}deg) scale(${scale}) translate(${-x}px, ${-y}px) rotate(${-angle}deg)`,
      zIndex: 1,
    }));
    element.animate(frames, { duration: TURN_MS, easing: "ease-in-out" });
  });
}

/**
 * Fills the panel's menu, and starts a new game from it and from the Shuffle button.
 * @param {string} name the menu's parameter in the address
 * @param {Record<string, string>} options values and their labels
 * @param {string} value
 * @param {(value: string) => void} shuffle
 */
export function wirePanel(name, options, value, shuffle) {
  const menu = /** @type {HTMLSelectElement} */ (byId("choice"));
  for (const [option, label] of Object.entries(options)) menu.add(new Option(label, option, false, option === value));
  const restart = () => {
    menu.blur();
    choose("puzzle", null);
    choose(name, menu.value);
    setText(byId("notice"), "");
    shuffle(menu.value);
  };
  menu.addEventListener("change", restart);
  byId("shuffle").addEventListener("click", restart);
  byId("stage").addEventListener("contextmenu", (event) => event.preventDefault());
}

/** @param {{moves: number, left: number, solved: boolean}} progress */
export function showProgress({ moves, left, solved }) {
  setText(byId("moves"), moves);
  setText(byId("left"), left);
  byId("to-go").hidden = solved;
  byId("done").hidden = !solved;
  byId("stage").classList.toggle("solved", solved);
}
