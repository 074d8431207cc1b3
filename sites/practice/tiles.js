// The rotor puzzle and Nine Cauldrons: one square of tiles, with two goals. It knows nothing of the page.

import { cycle, ringOf } from "./rotors.js";
import { shuffled } from "./sudoku.js";

export const SIDES = [3, 4, 5, 6, 7, 8, 9];

/** @typedef {"ordered" | "latin"} Goal */

/**
 * The tiles of a board, in rising order.
 * @param {Goal} goal
 * @param {number} side
 */
function setOf(goal, side) {
  return Array.from({ length: side * side }, (_, cell) => (goal === "latin" ? Math.floor(cell / side) : cell) + 1);
}

export class Tiles {
  moves = 0;

  /**
   * @param {Goal} goal
   * @param {number[]} numbers row by row
   */
  constructor(goal, numbers) {
    this.goal = goal;
    this.numbers = numbers;
    this.side = Math.sqrt(numbers.length);
  }

  /**
   * From 3×3 up, turns reach every order of the tiles.
   * @param {Goal} goal
   * @param {number} side
   * @returns {Tiles}
   */
  static dealt(goal, side) {
    const tiles = new Tiles(goal, shuffled(setOf(goal, side)));
    return tiles.solved ? Tiles.dealt(goal, side) : tiles;
  }

  /**
   * @param {Goal} goal
   * @param {string} text such as `4 1 3/5 2 6/7 8 9`
   * @returns {Tiles | null} null unless it holds just the tiles of some size
   */
  static parse(goal, text) {
    const numbers = text.trim().split(/[\s,/]+/).map(Number);
    const sorted = String([...numbers].sort((a, b) => a - b));
    return SIDES.some((side) => String(setOf(goal, side)) === sorted) ? new Tiles(goal, numbers) : null;
  }

  /**
   * Turns a block, and returns its cells.
   * @param {number} corner
   * @param {boolean} back anticlockwise
   */
  turn(corner, back) {
    const ring = ringOf(corner, this.side);
    cycle(this.numbers, back ? ring.reverse() : ring);
    this.moves += 1;
    return ring;
  }

  /** For each tile, whether it is out of place or clashes with another. */
  get faults() {
    const { numbers, side } = this;
    /** @type {(a: number, b: number) => boolean} */
    const inLine = (a, b) => a !== b && (a % side === b % side || Math.floor(a / side) === Math.floor(b / side));
    return numbers.map((number, cell) =>
      this.goal === "latin" ? numbers.some((other, at) => other === number && inLine(at, cell)) : number !== cell + 1,
    );
  }

  get solved() {
    return !this.faults.includes(true);
  }

  /** What tests read, through `window.practice.state()`. */
  state() {
    const { numbers, side, moves, solved } = this;
    const rows = Array.from({ length: side }, (_, row) => numbers.slice(row * side, (row + 1) * side).join(" "));
    return { board: rows.join("/"), moves, solved };
  }
}
