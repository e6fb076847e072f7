// Draws the queen's board, and reports the squares that are clicked or chosen by keyboard.

import { Aim, needsAim } from "./aim.js";
import { element, setClasses, shape } from "./dom.js";
import { PASS, chosen, isUsed, size, squareIndex, squareName, squareScore } from "./squares.js";

/** @typedef {import("./squares.js").Square} BoardSquare */

const HOUSE = "M50 16 88 50H76v32H58V60H42v22H24V50H12z";
const coordinates = [...Array(size).keys()];

export function colourLegend() {
  return [
    element("p", { class: "legend" }, element("i", { class: "purple" }), "Purple: the player to move wins"),
    element("p", { class: "legend" }, element("i", { class: "pink" }), "Pink: the player to move loses"),
  ];
}

/** @param {string} name */
function axis(name) {
  const every = size > 20 ? 5 : 1;
  const labels = coordinates.map((at) => element("span", {}, at % every === 0 ? String(at) : ""));
  return element("div", { class: `axis ${name}`, "aria-hidden": "true" }, ...labels);
}

export class Board {
  /** @type {{square: BoardSquare, node: HTMLElement}[]} by x and then y */
  #cells = [];
  /** @type {BoardSquare} the one square that Tab stops at */
  #cursor = [0, 0];
  #grid = element("div", { role: "grid", "aria-label": "Board. Arrow keys choose a square, Enter plays it." });
  #trail = shape("polyline");
  #queen = shape("svg", { class: "queen", "aria-hidden": "true" }, shape("use", { href: "#crown" }));
  #endsLegend = element("p", { class: "legend ends" }, element("i", { class: "terminal" }), "The game ends on these squares.");
  #aim;

  /** @param {(square: BoardSquare) => void} choose */
  constructor(choose) {
    /** @param {BoardSquare} square */
    const confirm = (square) => {
      this.#aim.set();
      this.#point(square);
      choose(square);
    };
    const rows = coordinates.map(() => element("div", { role: "row" }));
    for (const x of coordinates) {
      for (const y of coordinates) {
        const node = element("div", { role: "gridcell", tabindex: -1, class: (x + y) % 2 ? "odd" : "even" });
        node.addEventListener("click", (click) => {
          if (needsAim(click, node)) this.#aim.set([x, y]);
          else confirm([x, y]);
        });
        this.#cells.push({ square: [x, y], node });
        rows[y].append(node);
      }
    }
    const house = shape("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, shape("path", { d: HOUSE }));
    this.#cells[0].node.append(house);
    this.#grid.append(...rows.reverse());
    this.#grid.addEventListener("keydown", (event) => this.#press(event));

    const box = { class: "trail", viewBox: `0 0 ${size} ${size}`, "aria-hidden": "true" };
    const field = element("div", { class: "field" }, this.#grid, shape("svg", box, this.#trail), this.#queen);
    this.#aim = new Aim(field, confirm);
    const parts = [axis("y"), field, axis("x"), this.#aim.node, this.#endsLegend];
    this.node = element("div", { class: "board", style: `--size: ${size}` }, ...parts);
  }

  /**
   * @param {import("./match.js").Match<BoardSquare>} match
   * @param {boolean} moved
   * @param {BoardSquare} [aim] a square to outline
   */
  draw(match, moved, aim) {
    /** @param {import("./match.js").Move<BoardSquare>[]} moves */
    const reached = (moves) => new Set(moves.map((move) => squareIndex(move.to)));
    const legal = reached(match.humanToMove ? match.moves : []);
    const forbidden = reached(match.placing ? [] : match.ban.chosen);
    const ends = new Set(chosen.rules.hasHome ? [] : chosen.rules.ends);
    // A pass has its own button, and no square to tap.
    const hint = match.hinted?.text === PASS ? undefined : match.hinted?.to;
    const [queen, hinted, aimed] = [match.position, hint, aim].map((at) => at && squareIndex(at));
    const passed = match.position[2] && !match.placing;
    const mover = match.position[3];
    this.#cells.forEach(({ square, node }, index) => {
      const score = match.revealed ? squareScore([square[0], square[1], passed, mover]) : 0;
      const marks = {
        home: index === 0 && chosen.rules.hasHome,
        terminal: ends.has(index),
        unused: !isUsed(square),
        occupied: index === queen,
        legal: legal.has(index) && index !== queen && !forbidden.has(index),
        forbidden: forbidden.has(index),
        hinted: index === hinted,
        aimed: index === aimed,
        pink: score < 0,
        purple: score > 0,
      };
      setClasses(node, marks);
      const words = Object.entries(marks).flatMap(([word, on]) => (on ? [word] : []));
      node.ariaLabel = node.title = [squareName(square), ...words].join(" ");
    });
    this.#endsLegend.hidden = chosen.rules.hasHome;
    this.node.classList.toggle("placing", match.placing);
    const [x, y] = match.position;
    this.#queen.style.transform = `translate(${x * 100}%, ${-y * 100}%)`;
    this.#trail.setAttribute("points", match.positions.map(([x, y]) => [x + 0.5, size - y - 0.5]).join(" "));
    if (!moved) return;
    this.#aim.set();
    this.#point([x, y]);
  }

  /** The square under the cross-hairs, if a tap has only aimed. */
  get aimed() {
    return this.#aim.square;
  }

  focus() {
    this.#cells[squareIndex(this.#cursor)].node.focus({ preventScroll: true });
  }

  /** @param {BoardSquare} square */
  #point(square) {
    this.#cells[squareIndex(this.#cursor)].node.tabIndex = -1;
    this.#cells[squareIndex(square)].node.tabIndex = 0;
    this.#cursor = square;
    // A computer's move in one notebook cell must not take the focus from another.
    if (document.hasFocus() && this.#grid.contains(document.activeElement)) this.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const [x, y] = this.#cursor;
    /** @type {Record<string, [number, number] | undefined>} */
    const steps = {
      ArrowLeft: [x - 1, y],
      ArrowRight: [x + 1, y],
      ArrowDown: [x, y - 1],
      ArrowUp: [x, y + 1],
      Home: [0, y],
      End: [size - 1, y],
      PageDown: [x, 0],
      PageUp: [x, size - 1],
    };
    const next = steps[event.key];
    if (next) {
      if (next.every((at) => at >= 0 && at < size)) this.#point(next);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#cells[squareIndex(this.#cursor)].node.click();
    } else {
      return;
    }
    event.preventDefault();
  }
}
