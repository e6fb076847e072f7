// The page of the queen's board.

import { Board, colourLegend } from "./board.js";
import { begin } from "./controls.js";
import { button, byId } from "./dom.js";
import { Match } from "./match.js";
import { countForbidden, setUp } from "./setup.js";
import { chosen, isUsed, moveOnto, size, squareName, squareTables } from "./squares.js";

const match = new Match(squareTables((from, to) => `${squareName(from)} → ${squareName(to)}`));
const shared = setUp(match, {
  caption: (example) => `Moves from ${squareName(example)}`,
  newStart: "Place the queen elsewhere, or press “New game”.",
  pending: () => board.aimed,
  objection,
});

/** @param {import("./squares.js").Square} square */
function objection(square) {
  const name = squareName(square);
  if (match.ban.open) return `No move to ${name} can be forbidden. Choose a dotted square.`;
  if (moveOnto(match.ban.chosen, square)) return `The move to ${name} is forbidden in this turn.`;
  if (name === squareName(match.position)) return "Choose a dotted square to move her to.";
  return `She cannot move to ${name}. ${match.undoPoint ? "Choose a dotted square." : "To start there, press “Place the queen”."}`;
}

const board = new Board((square) => {
  if (match.placing) {
    if (!isUsed(square)) return match.say(`From there she could leave the board. Choose a square with x + y below ${size}.`);
    chosen.start = square;
    match.restart();
  } else if (!match.refusesInput()) {
    const move = moveOnto(match.moves, square);
    if (move) match.choose(move);
    else match.say(objection(square));
  }
});

/** The game in progress only waits, until a square is chosen. */
function togglePlacing() {
  match.placing = !match.placing;
  match.resume();
  if (match.placing) board.focus();
}

const place = button({}, togglePlacing, "Place the queen");
byId("actions").append(place);
byId("stage").append(board.node);

begin(match, {
  ...shared,
  reveals: "Reveal purple and pink",
  legend: colourLegend(),
  prompt() {
    if (match.placing) return "Choose any square to start from, or press the button again to go on.";
    if (!match.ban.open) return "Choose a dotted square.";
    return `Forbid ${countForbidden(match.ban.most)} among the dots, then press “Done”.`;
  },
  draw(moved) {
    place.ariaPressed = String(match.placing);
    shared.draw();
    board.draw(match, moved);
  },
});
