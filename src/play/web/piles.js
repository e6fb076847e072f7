// The page of the two piles. Red is the queen's x and blue her y.

import { Board, colourLegend } from "./board.js";
import { addSetting, addSwitch, begin } from "./controls.js";
import { byId, element, setAvailable } from "./dom.js";
import { Pile } from "./pile.js";
import { worth } from "./score.js";
import { chosen, moveOnto, size, squareMatch, squareScore } from "./squares.js";

const COLOURS = ["red", "blue"];

/** @param {number[]} amounts */
function inWords(amounts) {
  return amounts.flatMap((amount, pile) => (amount ? [`${amount} ${COLOURS[pile]}`] : [])).join(" and ");
}

const match = squareMatch((from, to) => `take ${inWords([from[0] - to[0], from[1] - to[1]])}`);
const piles = COLOURS.map((colour) => new Pile(colour, reconsider));
const take = element("button", { id: "take" });

/** @returns {import("./squares.js").Square} what the chosen amounts would leave */
function remainder() {
  return [match.position[0] - piles[0].amount, match.position[1] - piles[1].amount];
}

/** Why the chosen amounts are no move. */
function objection() {
  const amounts = piles.map((pile) => pile.amount);
  const short = remainder().findIndex((left) => left < 0);
  if (amounts.some((amount) => !Number.isInteger(amount) || amount < 0)) return "Take a whole number, 0 or more.";
  if (short >= 0) return `The ${COLOURS[short]} pile has only ${match.position[short]}.`;
  if (amounts.every((amount) => amount === 0)) return "Take at least one counter.";
  return `You cannot take ${inWords(amounts)}. ${chosen.rules.rule}`;
}

function reconsider() {
  const move = moveOnto(match, remainder());
  match.hinted = undefined;
  if (move) match.say(match.revealed ? `This move ${worth(squareScore(move.to))}.` : "");
  else match.say(objection());
}

/** @param {import("./squares.js").Square} square */
function aimAt(square) {
  piles.forEach((pile, at) => (pile.amount = match.position[at] - square[at]));
}

function submit() {
  if (match.refusesInput()) return;
  const move = moveOnto(match, remainder());
  if (move) match.play(move);
  else match.say(objection());
}

const board = new Board((square) => {
  if (match.refusesInput()) return;
  if (square.some((left, at) => left > match.position[at])) return match.say("A pile cannot grow.");
  aimAt(square);
  submit();
});
board.node.hidden = true;

const form = element("form", { class: "piles", novalidate: "" }, ...piles.map((pile) => pile.node), take);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
byId("stage").append(element("div", { class: "beside" }, form, board.node));

const starts = COLOURS.map((colour, pile) => {
  const field = element("input", { id: `start-${colour}`, type: "number", min: 0, max: size - 1, required: "" });
  field.addEventListener("change", () => {
    if (!field.validity.valid) {
      field.value = String(chosen.start[pile]);
      return match.say(`A pile starts with 0 to ${size - 1} counters.`);
    }
    chosen.start = [...chosen.start];
    chosen.start[pile] = field.valueAsNumber;
    match.restart();
  });
  addSetting(`Start ${colour}`, field);
  return field;
});

addSwitch("Show the queen’s board", (on) => (board.node.hidden = !on));

begin(match, {
  reveals: "Reveal purple and pink",
  legend: colourLegend(),
  prompt: () => "Choose how many to take from each pile.",
  draw(moved) {
    if (moved || match.hinted) aimAt(match.hinted?.to ?? match.position);
    piles.forEach((pile, at) => pile.draw(match.position[at], match.humanToMove));
    // A field that is being typed in keeps its text through the computer's move.
    starts.forEach((field, at) => {
      if (field !== document.activeElement) field.value = String(chosen.start[at]);
    });
    const move = moveOnto(match, remainder());
    take.textContent = move ? `Take ${inWords(piles.map((pile) => pile.amount))}` : "Take";
    take.classList.toggle("ready", move !== undefined);
    setAvailable(take, match.humanToMove);
    board.draw(match, moved, move?.to);
  },
});
