// Draws the board, the tray and the pieces in one SVG. Its unit is a cell.

/** @typedef {import("./calendar-game.js").Game} Game */
/** @typedef {import("./calendar-game.js").Piece} Piece */
/** @typedef {import("./calendar-game.js").Square} Square */
/** @typedef {{ x: number, y: number, scale: number }} Pose */

const RIM = 0.35;
const TRAY = { left: 7.75, columns: 3, slot: 2.1, scale: 0.44 };

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
function draw(parent, tag, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * The outline of some squares, `inset` inside their edge, with round corners.
 * @param {Square[]} squares in reading order, with no hole among them
 * @param {number} inset
 */
function outline(squares, inset) {
  const holds = (/** @type {number} */ x, /** @type {number} */ y) =>
    squares.some(([row, column]) => row === Math.floor(y) && column === Math.floor(x));
  let [[y, x], dx, dy, path] = [squares[0], 1, 0, ""];
  do {
    [x, y] = [x + dx, y + dy];
    // The walk is clockwise, so the squares are on its right.
    const [left, right] = [1, -1].map((side) => holds(x + (dx + side * dy) / 2, y + (dy - side * dx) / 2));
    if (right && !left) continue;
    const [ex, ey] = right ? [dy, -dx] : [-dy, dx];
    const [cx, cy, radius] = [x - (dy + ey) * inset, y + (dx + ex) * inset, right ? 0.14 + 2 * inset : 0.14];
    path += `${path ? "L" : "M"}${cx - dx * radius} ${cy - dy * radius}Q${cx} ${cy} ${cx + ex * radius} ${cy + ey * radius}`;
    [dx, dy] = [ex, ey];
  } while (x !== squares[0][1] || y !== squares[0][0]);
  return `${path}Z`;
}

export class View {
  /**
   * @param {HTMLElement} parent
   * @param {Game} game
   * @param {string} look
   */
  constructor(parent, game, look) {
    this.game = game;
    this.look = look;
    parent.replaceChildren();
    const [trayWidth, height] = [TRAY.columns * TRAY.slot + 0.2, game.rows + 2 * RIM];
    const viewBox = `${-RIM} ${-RIM} ${TRAY.left + trayWidth + RIM} ${height}`;
    this.svg = /** @type {SVGSVGElement} */ (draw(parent, "svg", { viewBox, class: look, "aria-label": "Calendar board" }));
    draw(this.svg, "rect", { class: "frame", x: -RIM, y: -RIM, width: 7 + 2 * RIM, height, rx: 0.4 });
    draw(this.svg, "rect", { class: "tray", x: TRAY.left, y: -RIM, width: trayWidth, height, rx: 0.4 });
    const floor = game.cells.map(({ at }) => at).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
    draw(this.svg, "path", { class: "floor", d: outline(floor, 0) });
    for (const { label, at } of game.cells) {
      const cell = draw(this.svg, "g", { class: game.open.includes(label) ? "cell open" : "cell" });
      draw(cell, "path", { d: outline([at], 0.035) });
      draw(cell, "text", { x: at[1] + 0.5, y: at[0] + 0.61 }).textContent = label;
    }
    this.shapes = game.pieces.map((_, index) => draw(this.svg, "g", { class: `piece colour-${index}`, "data-piece": index }));
    game.pieces.forEach((piece) => this.show(piece));
  }

  /**
   * Where a piece rests: on the board, or in the middle of its slot in the tray.
   * @param {Piece} piece
   * @returns {Pose}
   */
  pose(piece) {
    if (piece.at) return { x: piece.at[1], y: piece.at[0], scale: 1 };
    const { left, columns, slot, scale } = TRAY;
    const index = this.game.pieces.indexOf(piece);
    const [height, width] = [0, 1].map((axis) => scale * (1 + Math.max(...piece.squares.map((at) => at[axis]))));
    const pitch = (this.game.rows + 2 * RIM - 0.2) / Math.ceil(this.game.pieces.length / columns);
    const x = left + 0.1 + ((index % columns) + 0.5) * slot - width / 2;
    return { x, y: 0.1 - RIM + (Math.floor(index / columns) + 0.5) * pitch - height / 2, scale };
  }

  /**
   * @param {Piece} piece
   * @param {Pose} [carried] where the pointer holds it
   */
  show(piece, carried) {
    const shape = this.shapes[this.game.pieces.indexOf(piece)];
    const { x, y, scale } = carried ?? this.pose(piece);
    shape.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
    shape.classList.toggle("carried", carried !== undefined);
    if (carried) {
      if (shape !== this.svg.lastChild) this.svg.append(shape);
      return;
    }
    shape.replaceChildren();
    const parts = this.look === "blocks" ? piece.squares.map((at) => [at]) : [piece.squares];
    for (const part of parts) draw(shape, "path", { d: outline(part, 0.04) });
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM()?.inverse());
  }

  /** @param {Event} event */
  pieceOf({ target }) {
    const index = target instanceof Element ? target.closest(".piece")?.getAttribute("data-piece") : null;
    return index ? this.game.pieces[Number(index)] : null;
  }
}
