// The rules of sudoku: a solver and a generator.

/** @typedef {number[]} Grid 81 cells, row by row; 0 is blank. */

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const GIVENS = 30;

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);
/** @param {number} cell */
export const columnOf = (cell) => cell % 9;
/** @param {number} cell */
const boxOf = (cell) => Math.floor(rowOf(cell) / 3) * 3 + Math.floor(columnOf(cell) / 3);

/** The 27 rows, columns and boxes. */
const UNITS = [rowOf, columnOf, boxOf].flatMap((unitOf) =>
  DIGITS.map((_, unit) => CELLS.filter((cell) => unitOf(cell) === unit)),
);

/** For each cell, the 20 others in its row, column or box. */
export const PEERS = CELLS.map((cell) => {
  const shared = new Set(UNITS.filter((unit) => unit.includes(cell)).flat());
  return [...shared].filter((other) => other !== cell);
});

/**
 * @param {string} text
 * @returns {Grid | null} null unless the text is 81 characters of 1-9 and `.`
 */
export function parseGrid(text) {
  return /^[1-9.]{81}$/.test(text) ? [...text].map((mark) => Number(mark) || 0) : null;
}

/** @param {Grid} grid */
export function formatGrid(grid) {
  return grid.map((digit) => digit || ".").join("");
}

/**
 * Whether a cell's digit is repeated in its row, column or box.
 * @param {Grid} grid
 * @param {number} cell
 */
export function clashes(grid, cell) {
  return grid[cell] !== 0 && PEERS[cell].some((peer) => grid[peer] === grid[cell]);
}

/**
 * The shortest list of placements of which one must be right: the digits of a cell, or the cells
 * of a digit in a unit. Without the second kind, a sparse dead end takes minutes to exhaust.
 * @param {Grid} grid
 * @returns {{cell: number, digit: number}[] | null} null when the grid is full
 */
function tightestChoice(grid) {
  const taken = CELLS.map((cell) => PEERS[cell].reduce((bits, peer) => bits | (1 << grid[peer]), 0));
  /** @param {{cell: number, digit: number}} placement */
  const fits = ({ cell, digit }) => grid[cell] === 0 && !(taken[cell] & (1 << digit));

  let tightest = null;
  for (const placements of openChoices(grid)) {
    const choice = placements.filter(fits);
    if (choice.length <= 1) return choice;
    if (!tightest || choice.length < tightest.length) tightest = choice;
  }
  return tightest;
}

/** @param {Grid} grid */
function* openChoices(grid) {
  for (const cell of CELLS) {
    if (grid[cell] === 0) yield DIGITS.map((digit) => ({ cell, digit }));
  }
  for (const unit of UNITS) {
    for (const digit of DIGITS) {
      if (unit.every((cell) => grid[cell] !== digit)) yield unit.map((cell) => ({ cell, digit }));
    }
  }
}

/**
 * Up to `limit` solutions, in no particular order.
 * @param {Grid} puzzle
 * @param {number} limit
 */
export function solve(puzzle, limit) {
  /** @type {Grid[]} */
  const solutions = [];
  const grid = [...puzzle];
  const search = () => {
    const choice = tightestChoice(grid);
    if (!choice) solutions.push([...grid]);
    for (const { cell, digit } of shuffled(choice ?? [])) {
      if (solutions.length >= limit) return;
      grid[cell] = digit;
      search();
      grid[cell] = 0;
    }
  };
  if (!CELLS.some((cell) => clashes(grid, cell))) search();
  return solutions;
}

/** A random puzzle with one solution and about 30 givens, symmetric under a half turn. */
export function generate() {
  let [puzzle] = solve(CELLS.map(() => 0), 1);
  for (const cell of shuffled(CELLS.slice(0, 41))) {
    const sparser = puzzle.map((digit, other) => (other === cell || other === 80 - cell ? 0 : digit));
    if (solve(sparser, 2).length === 1) puzzle = sparser;
    if (puzzle.filter(Boolean).length <= GIVENS) break;
  }
  return puzzle;
}

/**
 * @template T
 * @param {T[]} items
 */
export function shuffled(items) {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    [result[last], result[other]] = [result[other], result[last]];
  }
  return result;
}
