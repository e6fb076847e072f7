// Looks up the queen's moves and scores, for the board and for the piles.

import { data } from "./dom.js";

/** @typedef {[x: number, y: number, passed?: boolean, mover?: number]} Square */

/**
 * @typedef {object} Side what one player can do
 * @property {string[]} masks in base 64, a bit for each step (i, j) that stays on the board, by i
 *   and then j: a mask for each square, or the far corner's alone if it serves them all. Where a
 *   pile can grow, the bits go by the target, whose x and y run up to the square's total.
 * @property {number[]} scores by x and then y
 * @property {number[] | null} scoresAfterPass if there is a pass
 * @property {string[] | null} forbiddable masks of the moves that can be forbidden, if any can
 */

/**
 * @typedef {object} SquareRules
 * @property {string} name
 * @property {string} rule the moves, in words
 * @property {string} goal who wins, in words
 * @property {Square} start
 * @property {Square} example whose moves the diagram shows
 * @property {number[]} ends the indices of the squares on which nobody has a move
 * @property {boolean} hasHome whether (0, 0) is the one square with no move
 * @property {boolean} grows whether a pile can
 * @property {number} mostForbidden before each turn
 * @property {Side[]} sides one for both players, or Left's and Right's
 */

/** @type {number} */
export const size = data.size;
/** @type {SquareRules[]} */
export const offered = data.games;

export const PASS = "pass";
export const PLAYERS = ["Left", "Right"];

/** The rules and the start that the player has chosen, and whether Left or Right begins. */
export const chosen = { rules: offered[data.selected], start: offered[data.selected].start, opener: 0 };

export function hasTwoSides() {
  return chosen.rules.sides.length > 1;
}

/** @param {Square} square */
function sideAt(square) {
  return chosen.rules.sides[square[3] ?? 0];
}

/**
 * Where a pile can grow, play from a larger total could leave the board.
 * @param {Square} square
 */
export function isUsed([x, y]) {
  return !chosen.rules.grows || x + y < size;
}

/** @param {Square} square */
export function squareName([x, y]) {
  return `(${x}, ${y})`;
}

/** @param {Square} square */
export function squareIndex([x, y]) {
  return x * size + y;
}

/** @param {Square} square */
export function squareScore(square) {
  const { scores, scoresAfterPass } = sideAt(square);
  return ((square[2] && scoresAfterPass) || scores)[squareIndex(square)];
}

/**
 * The same square and pass, with the other player to move.
 * @param {Square} square
 * @returns {Square}
 */
function handedOver([x, y, passed, mover = 0]) {
  return [x, y, passed, (mover + 1) % chosen.rules.sides.length];
}

/** @param {Square} from */
export function targets(from, masks = sideAt(from).masks) {
  const [x, y, passed, mover] = handedOver(from);
  const { grows } = chosen.rules;
  const isShared = masks.length === 1;
  const bytes = atob(masks[isShared ? 0 : squareIndex(from)]);
  const [right, top] = grows ? [x + y, x + y] : [x, y];
  const height = isShared ? size : top + 1;
  /** @type {Square[]} */
  const found = [];
  for (let i = 0; i <= right; i++) {
    for (let j = 0; j <= top; j++) {
      const bit = i * height + j;
      if ((bytes.charCodeAt(bit >> 3) >> (bit & 7)) & 1) found.push(grows ? [i, j, passed, mover] : [x - i, y - j, passed, mover]);
    }
  }
  return found;
}

/**
 * @param {import("./match.js").Move<Square>[]} moves
 * @param {Square} square
 */
export function moveOnto(moves, [x, y]) {
  return moves.find(({ to, text }) => to[0] === x && to[1] === y && text !== PASS);
}

/**
 * @param {(from: Square, to: Square) => string} describe puts a move in words
 * @returns {import("./match.js").Tables<Square>}
 */
export function squareTables(describe) {
  /** @param {Square} from */
  function moves(from) {
    const { forbiddable, scoresAfterPass } = sideAt(from);
    const open = new Set(forbiddable ? targets(from, forbiddable).map(squareIndex) : []);
    const found = targets(from).map((to) => ({ to, text: describe(from, to), forbiddable: open.has(squareIndex(to)) }));
    const [x, y, passed, mover] = handedOver(from);
    if (scoresAfterPass && !passed && found.length > 0) found.push({ to: [x, y, true, mover], text: PASS, forbiddable: false });
    return found;
  }
  return {
    start: () => [chosen.start[0], chosen.start[1], false, hasTwoSides() ? chosen.opener : 0],
    moves,
    score: squareScore,
    key: String,
    mostForbidden: () => chosen.rules.mostForbidden,
    role: (seat) => (hasTwoSides() ? PLAYERS[(chosen.opener + seat) % 2] : ""),
  };
}
