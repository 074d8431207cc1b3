// The rules of the calendar puzzle.

/** @typedef {[row: number, column: number]} Square */

/**
 * @typedef {object} Piece
 * @property {Square[]} squares as it is turned now, pushed into the top-left corner
 * @property {Square | null} at where that corner lies on the board; null in the tray
 */

const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const WEEKDAYS = "Sun Mon Tue Wed Thu Fri Sat".split(" ");

const PIECES = {
  classic: "###/### #../#../### ..#/###/#.. #.#/### #.../#### ..#./#### ..##/###. ##./###",
  weekday: "#### #../### ##./.## #.../#### ..##/###. ##./### ###/.#./.#. #.#/### #../#../### ..#/###/#..",
};

/**
 * @param {string} drawing rows joined by /
 * @param {string} mark
 * @returns {Square[]}
 */
function squaresOf(drawing, mark) {
  const rows = drawing.split("/").map((line) => [...line]);
  return rows.flatMap((line, row) => line.flatMap((found, column) => (found === mark ? [square(row, column)] : [])));
}

/**
 * @param {number} row
 * @param {number} column
 * @returns {Square}
 */
export const square = (row, column) => [row, column];

/** @param {Square[]} squares */
const cornerOf = (squares) => square(Math.min(...squares.map(([y]) => y)), Math.min(...squares.map(([, x]) => x)));

/** @param {Square[]} squares */
function tidied(squares) {
  const [top, left] = cornerOf(squares);
  return squares.map(([y, x]) => square(y - top, x - left)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** @param {Square[]} squares */
export const turned = (squares) => tidied(squares.map(([y, x]) => square(x, -y)));

/** @param {Square[]} squares */
export const flipped = (squares) => tidied(squares.map(([y, x]) => square(y, -x)));

/**
 * @param {Square[]} a
 * @param {Square[]} b
 */
function isSamePiece(a, b) {
  const turns = [b, turned(b), turned(turned(b)), turned(turned(turned(b)))];
  return [...turns, ...turns.map(flipped)].map(String).includes(String(a));
}

export class Game {
  /**
   * @param {keyof typeof PIECES} board
   * @param {Date} date
   */
  constructor(board, date) {
    const weekdays = board === "weekday" ? WEEKDAYS : [];
    this.cells = [
      ...MONTHS.map((label, index) => ({ label, at: square(Math.floor(index / 6), index % 6) })),
      ...Array.from({ length: 31 }, (_, day) => ({ label: `${day + 1}`, at: square(2 + Math.floor(day / 7), day % 7) })),
      ...weekdays.map((label, index) => ({ label, at: index < 4 ? square(6, 3 + index) : square(7, index) })),
    ];
    this.rows = board === "weekday" ? 8 : 7;
    this.open = [MONTHS[date.getMonth()], `${date.getDate()}`, ...weekdays.filter((_, day) => day === date.getDay())];
    /** @type {Piece[]} */
    this.pieces = PIECES[board].split(" ").map((drawing) => ({ squares: squaresOf(drawing, "#"), at: null }));
    this.drags = 0;
    /** Drops over the board that did not fit. */
    this.misses = 0;
  }

  /**
   * Lays the pieces of a drawing that has a letter for each.
   * @param {string} drawing
   * @returns {boolean} whether all of them are pieces, and fit
   */
  lay(drawing) {
    return [...new Set(drawing.match(/[a-z]/gi))].every((letter) => {
      const cells = squaresOf(drawing, letter);
      const piece = this.pieces.find(({ squares, at }) => !at && isSamePiece(tidied(cells), squares));
      return piece !== undefined && this.change(piece, tidied(cells), cornerOf(cells));
    });
  }

  /** @param {Piece} piece */
  static covered({ squares, at }) {
    return at ? squares.map(([y, x]) => String([at[0] + y, at[1] + x])) : [];
  }

  /**
   * The labels of the cells that no piece covers.
   * @param {Piece} [lifted] a piece that does not count
   */
  showing(lifted) {
    const covered = new Set(this.pieces.filter((piece) => piece !== lifted).flatMap(Game.covered));
    return this.cells.filter(({ at }) => !covered.has(String(at)));
  }

  /**
   * Gives a piece an orientation and a place, unless it does not fit there.
   * @param {Piece} piece
   * @param {Square[]} squares
   * @param {Square | null} at
   */
  change(piece, squares, at) {
    const free = this.showing(piece).filter(({ label }) => !this.open.includes(label));
    const fits = Game.covered({ squares, at }).every((cell) => free.some((other) => String(other.at) === cell));
    if (fits) Object.assign(piece, { squares, at });
    return fits;
  }

  /**
   * A piece that does not fit goes back to the tray.
   * @param {Piece} piece
   * @param {Square} at
   */
  drop(piece, at) {
    this.drags += 1;
    if (this.change(piece, piece.squares, at)) return;
    const under = Game.covered({ squares: piece.squares, at });
    if (this.cells.some((cell) => under.includes(String(cell.at)))) this.misses += 1;
    piece.at = null;
  }

  state() {
    const showing = this.showing().map(({ label }) => label);
    const { open, drags, misses } = this;
    return { open, showing, drags, misses, solved: this.pieces.every(({ at }) => at !== null) };
  }
}
