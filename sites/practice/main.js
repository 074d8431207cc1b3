// Joins the game, the view and the keyboard.

import { Game } from "./game.js";
import { generate, parseGrid } from "./sudoku.js";
import { View, byId } from "./view.js";

/** @type {Map<string, [down: number, right: number]>} */
const ARROWS = new Map([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

/** @type {Game | null} null while the page shows an error */
let game = null;

const view = new View({
  select: (cell) => play((current) => (current.selected = cell)),
  enter: (digit) => play((current) => current.enter(digit)),
});

/** @param {(current: Game) => void} change */
function play(change) {
  if (!game) return;
  change(game);
  view.show(game);
}

/** @param {import("./sudoku.js").Grid} puzzle */
function start(puzzle) {
  game = new Game(puzzle);
  view.show(game);
}

function startFromAddress() {
  const text = new URLSearchParams(location.search).get("puzzle");
  const puzzle = text === null ? generate() : parseGrid(text);
  if (puzzle) return start(puzzle);
  const fault = text?.length === 81 ? "has other characters" : `has a length of ${text?.length}`;
  view.showError(`A puzzle is 81 characters, each 1 to 9 or a dot. The one in the address ${fault}.`);
}

/** @param {EventTarget | null} target */
function isTextField(target) {
  if (!(target instanceof HTMLElement)) return false;
  return target.isContentEditable || target.matches("input, textarea, select");
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.altKey || event.metaKey || isTextField(event.target)) return;
  const arrow = ARROWS.get(event.key);
  if (arrow) play((current) => current.move(...arrow));
  else if (/^\d$/.test(event.key)) play((current) => current.enter(Number(event.key)));
  else if (["Backspace", "Delete"].includes(event.key)) play((current) => current.enter(0));
  else return;
  event.preventDefault();
  // Screen readers follow the selection only while the grid has the focus.
  byId("board").focus({ preventScroll: true });
});

for (const button of document.querySelectorAll(".new-puzzle")) {
  button.addEventListener("click", () => {
    // Otherwise a reload would bring back the puzzle in the address.
    history.replaceState(null, "", location.pathname);
    start(generate());
  });
}

startFromAddress();
Object.assign(window, { practice: { state: () => game?.state() ?? null } });
