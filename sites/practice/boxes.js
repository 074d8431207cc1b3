// Rotating sudoku: its moves, and boards that only one arrangement solves. It knows nothing of the page.

import { cornersOf, cycle, pick, ringOf } from "./rotors.js";
import { CELLS, DIGITS, clashes, formatGrid, generate, shuffled, solve } from "./sudoku.js";

/** @typedef {import("./sudoku.js").Grid} Grid */
/** @typedef {"free" | "buttons"} Form */

export const NINE = DIGITS.map((digit) => digit - 1);
/** A box's corners, and the middles of its sides, clockwise. */
const RINGS = [[0, 2, 8, 6], [1, 5, 7, 3]];
/** With fewer, there are too many arrangements to check at once. */
const FEWEST_GIVENS = 40;
const MOST_GIVENS = 46;

/**
 * The cell of the whole board for a cell of the box in a place.
 * @param {number} place
 * @param {number} inner
 */
export function cellOf(place, inner) {
  return (Math.floor(place / 3) * 3 + Math.floor(inner / 3)) * 9 + (place % 3) * 3 + (inner % 3);
}

/** @param {number} cell */
export const placeOf = (cell) => Math.floor(cell / 27) * 3 + Math.floor((cell % 9) / 3);

/**
 * The ways that a box can face, each as its nine digits.
 * @param {number[]} box
 * @param {Form} form
 */
function facings(box, form) {
  const ways = [box];
  while (form === "free" && ways.length < 4) {
    const next = [...ways[ways.length - 1]];
    RINGS.forEach((ring) => cycle(next, ring));
    ways.push(next);
  }
  return ways;
}

/**
 * Counts, up to two, the arrangements with a solution. To leave out the board's own symmetries, the
 * first box stays as it is, and the boxes of the first band and the first stack keep their order.
 * @param {Grid} puzzle
 * @param {Form} form
 */
function countArrangements(puzzle, form) {
  const boxes = NINE.map((place) => facings(NINE.map((inner) => puzzle[cellOf(place, inner)]), form));
  const grid = CELLS.map(() => 0);
  /** @type {(order: number[]) => number} the boxes that are placed so far */
  const count = (order) => {
    const place = order.length;
    if (place === 9) return solve(grid, 1).length;
    const cells = NINE.map((inner) => cellOf(place, inner));
    const first = place === 2 || place === 6 ? order[place / 2] : 0;
    let found = 0;
    for (const box of place === 0 ? [0] : NINE.slice(first).filter((it) => !order.includes(it))) {
      for (const digits of place === 0 ? boxes[0].slice(0, 1) : boxes[box]) {
        cells.forEach((cell, inner) => (grid[cell] = digits[inner]));
        if (found < 2 && !cells.some((cell) => clashes(grid, cell))) found += count([...order, box]);
      }
    }
    cells.forEach((cell) => (grid[cell] = 0));
    return found;
  };
  return Math.min(count([]), 2);
}

/**
 * Adds givens to a puzzle until one arrangement is left. For some, no number of them is enough.
 * @param {Form} form
 */
function uniquePuzzle(form) {
  for (;;) {
    const puzzle = generate();
    const [solution] = solve(puzzle, 1);
    for (const cell of shuffled(CELLS.filter((it) => puzzle[it] === 0))) {
      puzzle[cell] = solution[cell];
      const givens = puzzle.filter(Boolean).length;
      if (givens > MOST_GIVENS) break;
      if (givens >= FEWEST_GIVENS && countArrangements(puzzle, form) === 1) return puzzle;
    }
  }
}

export class Boxes {
  moves = 0;

  /**
   * @param {Form} form
   * @param {Grid} puzzle
   */
  constructor(form, puzzle) {
    this.form = form;
    this.puzzle = puzzle;
    this.board = [...puzzle];
  }

  /** @param {Form} form */
  static dealt(form) {
    const game = new Boxes(form, uniquePuzzle(form));
    while (game.moves < 60 || solve(game.puzzle, 1).length > 0) {
      game.press(pick(cornersOf(3)));
      if (form === "free") game.spin(pick(NINE));
    }
    game.moves = 0;
    return game;
  }

  /** @param {number[][]} rings of cells; entries travel with their boxes */
  #move(rings) {
    for (const ring of rings) [this.puzzle, this.board].forEach((grid) => cycle(grid, ring));
    this.moves += 1;
  }

  /**
   * Passes the box in each place on to the next.
   * @param {number[]} places
   */
  pass(places) {
    this.#move(NINE.map((inner) => places.map((place) => cellOf(place, inner))));
  }

  /** @param {number} corner the top-left place of four */
  press(corner) {
    this.pass(ringOf(corner, 3));
  }

  /** @param {number} place */
  spin(place) {
    this.#move(RINGS.map((ring) => ring.map((inner) => cellOf(place, inner))));
  }

  /**
   * @param {number} cell
   * @param {number} digit 0 erases
   */
  enter(cell, digit) {
    if (this.puzzle[cell] === 0) this.board[cell] = digit;
  }

  /** Any full board without a clash counts. */
  get solved() {
    return CELLS.every((cell) => this.board[cell] !== 0 && !clashes(this.board, cell));
  }

  /** What tests read, through `window.practice.state()`. */
  state() {
    const [puzzle, board] = [this.puzzle, this.board].map(formatGrid);
    return { form: this.form, puzzle, board, moves: this.moves, solved: this.solved };
  }
}
