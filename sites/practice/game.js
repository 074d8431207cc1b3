// One puzzle in play. It knows nothing of the page.

import { CELLS, clashes, columnOf, formatGrid, rowOf, solve } from "./sudoku.js";

export class Game {
  /** @type {number | null} */
  selected = null;
  /** @type {number} The digit that a click enters, where the digit is picked first. */
  picked = 1;
  /** @type {Set<number>[]} */
  notes = CELLS.map(() => new Set());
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
   * Moves the selection. With none yet, it selects the first cell that it may.
   * @param {number} down
   * @param {number} right
   * @param {"stop" | "wrap" | "skip"} style at an edge it stops or wraps; "skip" also passes givens
   */
  move(down, right, style) {
    /** @param {number} cell */
    const canHold = (cell) => style !== "skip" || this.puzzle[cell] === 0;
    if (this.selected === null) {
      this.selected = CELLS.find(canHold) ?? null;
      return;
    }
    for (let steps = 1; steps < 9; steps += 1) {
      const lines = [rowOf(this.selected) + down * steps, columnOf(this.selected) + right * steps];
      if (style !== "wrap" && lines.some((line) => line < 0 || line > 8)) return;
      const cell = ((lines[0] + 9) % 9) * 9 + ((lines[1] + 9) % 9);
      if (canHold(cell)) {
        this.selected = cell;
        return;
      }
    }
  }

  /** Selects the next blank in reading order, if there is one. */
  advance() {
    const from = this.selected ?? 0;
    this.selected = CELLS.find((cell) => cell > from && this.board[cell] === 0) ?? from;
  }

  /**
   * Adds a pencil mark to the selected blank, or takes it away.
   * @param {number} digit
   */
  note(digit) {
    if (this.selected === null || this.board[this.selected] !== 0) return;
    const notes = this.notes[this.selected];
    if (!notes.delete(digit)) notes.add(digit);
  }

  /**
   * Puts a digit in the selected cell, unless that holds a given.
   * @param {number} digit 0 erases
   */
  enter(digit) {
    const cell = this.selected;
    if (cell === null || this.solved || this.puzzle[cell] !== 0) return;
    this.board[cell] = digit;
    this.notes[cell].clear();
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
    const notes = this.notes.reduce((count, marks) => count + marks.size, 0);
    return { puzzle, board, solved, entries, wrongEntries, notes };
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
