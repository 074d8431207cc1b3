// Shows the rotor puzzle or Nine Cauldrons, whichever the page's stage names.

import { appendRotors, showProgress, swing, wirePanel } from "./rotors.js";
import { SIDES, Tiles } from "./tiles.js";
import { append, byId, setText } from "./view.js";

const stage = byId("stage");
const goal = stage.dataset.goal === "latin" ? "latin" : "ordered";

/** @type {Tiles} */
let game;
/** @type {HTMLElement[]} */
let cells = [];

/** @param {Tiles} tiles */
function start(tiles) {
  game = tiles;
  stage.replaceChildren();
  stage.style.setProperty("--side", String(game.side));
  cells = game.numbers.map(() => append(stage, "div", { class: "tile" }));
  appendRotors(stage, game.side, (corner, back) => {
    if (game.solved) return;
    const turned = game.turn(corner, back).map((cell) => cells[cell]);
    show();
    swing(turned, back ? -90 : 90);
  });
  show();
}

function show() {
  const { numbers, side, faults, moves, solved } = game;
  numbers.forEach((number, cell) => {
    // A colour for each number of Nine Cauldrons, and for each row of the rotor puzzle.
    const family = goal === "latin" ? number - 1 : Math.floor((number - 1) / side);
    setText(cells[cell], number);
    cells[cell].style.setProperty("--hue", String(235 + (family * 320) / side));
    cells[cell].classList.toggle("settled", !faults[cell]);
  });
  showProgress({ moves, left: faults.filter(Boolean).length, solved });
}

function fromAddress() {
  const address = new URLSearchParams(location.search);
  const text = address.get("puzzle");
  const given = text === null ? null : Tiles.parse(goal, text);
  if (text !== null && !given) {
    setText(byId("notice"), "The puzzle in the address is not a full set of tiles from 3×3 to 9×9, so here is a fresh one.");
  }
  const side = SIDES.find((size) => String(size) === address.get("size")) ?? (goal === "latin" ? 6 : 3);
  return given ?? Tiles.dealt(goal, side);
}

const first = fromAddress();
const sizes = Object.fromEntries(SIDES.map((side) => [side, `${side}×${side}`]));
wirePanel("size", sizes, String(first.side), (side) => start(Tiles.dealt(goal, Number(side))));
start(first);
Object.assign(window, { practice: { state: () => game.state() } });
