// One puzzle in play. It knows nothing of the page.

import { CELLS, clashes, columnOf, formatGrid, rowOf, solve } from "./sudoku.js";

export class Game {
  /** @type {number | null} */
  selected = null;
  entries = 0;
  wrongEntries = 0;
  solved = false;
  /** From the first entry to the one that solved the board. */
  seconds = 0;
  #startedAt = 0;

  /** @param {import("./sudoku.js").Grid} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.board = [...puzzle];
    /** None, one, or two of many. */
    this.solutions = solve(puzzle, 2);
    this.solved = this.#isComplete();
  }

  /**
   * Moves the selection, which stops at the edge. With none yet, it selects the first cell.
   * @param {number} down
   * @param {number} right
   */
  move(down, right) {
    /** @param {number} line */
    const clamp = (line) => Math.min(8, Math.max(0, line));
    const from = this.selected;
    this.selected = from === null ? 0 : clamp(rowOf(from) + down) * 9 + clamp(columnOf(from) + right);
  }

  /**
   * Puts a digit in the selected cell, unless that holds a given.
   * @param {number} digit 0 erases
   */
  enter(digit) {
    const cell = this.selected;
    if (cell === null || this.solved || this.puzzle[cell] !== 0) return;
    this.board[cell] = digit;
    if (digit === 0) return;

    if (this.entries === 0) this.#startedAt = performance.now();
    this.entries += 1;
    if (!this.#isInASolution(cell, digit)) this.wrongEntries += 1;
    this.solved = this.#isComplete();
    this.seconds = (performance.now() - this.#startedAt) / 1000;
  }

  /** What tests read, through `window.practice.state()`. */
  state() {
    const { solved, entries, wrongEntries } = this;
    const [puzzle, board] = [this.puzzle, this.board].map(formatGrid);
    return { puzzle, board, solved, entries, wrongEntries };
  }

  #isComplete() {
    return CELLS.every((cell) => this.board[cell] !== 0 && !clashes(this.board, cell));
  }

  /**
   * @param {number} cell
   * @param {number} digit
   */
  #isInASolution(cell, digit) {
    if (this.solutions.some((solution) => solution[cell] === digit)) return true;
    const tried = this.puzzle.map((given, other) => (other === cell ? digit : given));
    return this.solutions.length > 1 && solve(tried, 1).length > 0;
  }
}
