// Looks up the queen's moves and scores, for the board and for the piles.

import { addMenu } from "./controls.js";
import { byId, data } from "./dom.js";
import { Match } from "./match.js";

/** @typedef {[x: number, y: number]} Square */

/**
 * @typedef {object} SquareRules
 * @property {string} name
 * @property {string} rule the moves, in words
 * @property {string} goal who wins, in words
 * @property {Square} start
 * @property {string[]} masks in base 64, a bit for each step (i, j) that stays on the board, by i
 *   and then j: a mask for each square, or the far corner's alone if it serves them all
 * @property {number[]} scores by x and then y
 */

/** @type {number} */
export const size = data.size;
/** @type {SquareRules[]} */
const offered = data.games;

/** The rules and the start that the player has chosen. */
export const chosen = { rules: offered[data.selected], start: offered[data.selected].start };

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
  return chosen.rules.scores[squareIndex(square)];
}

/** @param {Square} from */
function targets([x, y]) {
  const { masks } = chosen.rules;
  const [mask, height] = masks.length === 1 ? [masks[0], size] : [masks[squareIndex([x, y])], y + 1];
  const bytes = atob(mask);
  /** @type {Square[]} */
  const found = [];
  for (let i = 0; i <= x; i++) {
    for (let j = 0; j <= y; j++) {
      const bit = i * height + j;
      if ((bytes.charCodeAt(bit >> 3) >> (bit & 7)) & 1) found.push([x - i, y - j]);
    }
  }
  return found;
}

/**
 * @param {Match<Square>} match
 * @param {Square} square
 */
export function moveOnto(match, [x, y]) {
  return match.moves.find(({ to }) => to[0] === x && to[1] === y);
}

/**
 * A match, and the menu that chooses its rules.
 * @param {(from: Square, to: Square) => string} describe puts a move in words
 */
export function squareMatch(describe) {
  const match = new Match({
    start: () => chosen.start,
    moves: (from) => targets(from).map((to) => ({ to, text: describe(from, to) })),
    score: squareScore,
    key: squareName,
  });
  const explain = () => (byId("rule").textContent = `${chosen.rules.rule} ${chosen.rules.goal}`);
  const names = Object.fromEntries(offered.map((rules, place) => [place, rules.name]));
  addMenu("Rules", names, String(data.selected), (place) => {
    // A start that the player picked stays, so that rules can be compared on it.
    const picked = chosen.start !== chosen.rules.start;
    chosen.rules = offered[Number(place)];
    if (!picked) chosen.start = chosen.rules.start;
    explain();
    match.restart(match.placing);
  });
  explain();
  return match;
}
