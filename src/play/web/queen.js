// The page of the queen's board.

import { Board, colourLegend } from "./board.js";
import { begin } from "./controls.js";
import { button, byId } from "./dom.js";
import { chosen, moveOnto, squareMatch, squareName } from "./squares.js";

const match = squareMatch((from, to) => `${squareName(from)} → ${squareName(to)}`);

const board = new Board((square) => {
  if (match.placing) {
    chosen.start = square;
    match.restart();
  } else if (!match.refusesInput()) {
    const move = moveOnto(match, square);
    const advice = match.undoPoint < 0 ? "To start there, press “Place the queen”." : "Choose a dotted square.";
    if (move) match.play(move);
    else if (squareName(square) === squareName(match.position)) match.say("Choose a dotted square to move her to.");
    else match.say(`She cannot move to ${squareName(square)}. ${advice}`);
  }
});

function togglePlacing() {
  match.restart(!match.placing);
  if (match.placing) board.focus();
}

const place = button({}, togglePlacing, "Place the queen");
byId("actions").append(place);
byId("stage").append(board.node);

begin(match, {
  reveals: "Reveal purple and pink",
  legend: colourLegend(),
  prompt: () => (match.placing ? "Choose any square to start from." : "Choose a dotted square."),
  draw(moved) {
    place.ariaPressed = String(match.placing);
    board.draw(match, moved);
  },
});
