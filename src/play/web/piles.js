// The page of the two piles. Red is the queen's x and blue her y.

import { Board, colourLegend } from "./board.js";
import { addSetting, addSwitch, begin } from "./controls.js";
import { acceptAllDigits, byId, element, setAvailable, setText } from "./dom.js";
import { Match } from "./match.js";
import { Pile } from "./pile.js";
import { worth } from "./score.js";
import { countForbidden, setUp } from "./setup.js";
import { chosen, isUsed, moveOnto, size, squareScore, squareTables } from "./squares.js";

const COLOURS = ["red", "blue"];
const PLACES = /** @type {const} */ ([0, 1]);
/** A line names at most so many moves. */
const MOST_NAMED = 3;

/** @param {number[]} amounts */
function inWords(amounts) {
  const taken = amounts.flatMap((amount, pile) => (amount > 0 ? [`${amount} ${COLOURS[pile]}`] : []));
  const added = amounts.flatMap((amount, pile) => (amount < 0 ? [`add ${-amount} ${COLOURS[pile]}`] : []));
  return [...taken, ...added].join(" and ");
}

const match = new Match(squareTables((from, to) => `take ${inWords([from[0] - to[0], from[1] - to[1]])}`));
const shared = setUp(match, {
  caption: ([red, blue]) => `Moves from ${red} red and ${blue} blue: red goes left, blue down`,
  newStart: "Choose other piles, or press “New game”.",
  pending,
  objection,
});
/** Whether the amounts have changed since they were last confirmed. */
let isTyped = false;
const piles = COLOURS.map((colour) => new Pile(colour, reconsider));
const take = element("button", { id: "take" });
const verdict = element("p", { id: "verdict" });
const colours = element("div", { hidden: "" }, ...colourLegend());

/** @param {{text: string}[]} moves */
function named(moves) {
  return moves.slice(0, MOST_NAMED).map((move) => move.text).join("; ");
}

/** @returns {import("./squares.js").Square} what the chosen amounts would leave */
function remainder() {
  return [match.position[0] - piles[0].amount, match.position[1] - piles[1].amount];
}

/** @returns {import("./squares.js").Square | undefined} */
function pending() {
  if (board.aimed) {
    aimAt(board.aimed);
    return remainder();
  }
  const hasAmount = piles.some((pile) => pile.amount !== 0);
  return isTyped && hasAmount ? remainder() : undefined;
}

/** Why the chosen amounts are no move. */
function objection() {
  const amounts = piles.map((pile) => pile.amount);
  const short = PLACES.find((at) => remainder()[at] < 0);
  const { grows, rule } = chosen.rules;
  if (amounts.some((amount) => !Number.isInteger(amount) || (amount < 0 && !grows))) {
    return grows ? "Take a whole number. A negative one adds counters." : "Take a whole number, 0 or more.";
  }
  if (short !== undefined) return `The ${COLOURS[short]} pile has only ${match.position[short]}.`;
  if (amounts.every((amount) => amount <= 0)) return "Take at least one counter.";
  const [red, blue] = remainder();
  const distance = (/** @type {import("./squares.js").Square} */ [x, y]) => Math.hypot(x - red, y - blue);
  const takes = match.moves.filter((move) => moveOnto([move], move.to));
  const nearest = named(takes.sort((one, other) => distance(one.to) - distance(other.to)));
  if (match.ban.open) return `You cannot forbid that. The nearest that you can: ${nearest}.`;
  if (moveOnto(match.ban.chosen, remainder())) return `That is forbidden in this turn. You could ${nearest}.`;
  return `You cannot take ${inWords(amounts)}. You could ${nearest}. ${rule}`;
}

/** What the colours of the board would show of this position. */
function verdictInWords() {
  if (match.over) return "";
  const winning = match.ban.options.filter((move) => squareScore(move.to) < 0);
  const colour = squareScore(match.position) > 0 ? "purple: the player to move wins" : "pink: the player to move loses";
  const more = winning.length > MOST_NAMED ? "; and others" : "";
  if (winning.length === 0) return `This position is ${colour}.`;
  const canAllGo = winning.length <= match.ban.most && winning.every((move) => move.forbiddable);
  const banned = canAllGo ? `The opponent can forbid ${winning.length > 1 ? "them all" : "it"}.` : "The opponent cannot forbid them all.";
  const warning = match.ban.candidates.length > 0 ? ` ${banned}` : "";
  return `This position is ${colour}. Moves to pink: ${named(winning)}${more}.${warning}`;
}

function reconsider() {
  const move = moveOnto(match.moves, remainder());
  match.hinted = undefined;
  isTyped = true;
  if (move) match.say(match.revealed && !match.ban.open ? `This move ${worth(squareScore(move.to))}.` : "");
  else match.say(objection());
}

/** @param {import("./squares.js").Square} square */
function aimAt(square) {
  for (const at of PLACES) piles[at].amount = match.position[at] - square[at];
}

function submit() {
  if (match.refusesInput()) return;
  const move = moveOnto(match.moves, remainder());
  if (!move) return match.say(objection());
  isTyped = false;
  match.choose(move);
}

const board = new Board((square) => {
  if (match.refusesInput()) return;
  if (!chosen.rules.grows && PLACES.some((at) => square[at] > match.position[at])) return match.say("A pile cannot grow.");
  aimAt(square);
  submit();
});
board.node.hidden = true;

const form = element("form", { class: "piles", novalidate: "" }, ...piles.map((pile) => pile.node), take, verdict);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
byId("stage").append(element("div", { class: "beside" }, form, board.node));

const starts = COLOURS.map((colour, pile) => {
  const field = element("input", { id: `start-${colour}`, type: "number", min: 0, max: size - 1, required: "" });
  acceptAllDigits(field);
  field.addEventListener("focus", () => field.select());
  field.addEventListener("change", () => {
    if (!field.validity.valid) {
      field.value = String(chosen.start[pile]);
      return match.say(`A pile starts with 0 to ${size - 1} counters.`);
    }
    /** @type {import("./squares.js").Square} */
    const start = [...chosen.start];
    start[pile] = field.valueAsNumber;
    if (!isUsed(start)) {
      field.value = String(chosen.start[pile]);
      return match.say(`Under these rules the piles start with up to ${size - 1} counters together.`);
    }
    chosen.start = start;
    match.restart();
  });
  addSetting(`Start ${colour}`, field);
  return field;
});

addSwitch("Show the queen’s board", (on) => (board.node.hidden = colours.hidden = !on));

begin(match, {
  ...shared,
  reveals: "Reveal purple and pink",
  legend: [colours],
  prompt() {
    const signs = chosen.rules.grows ? " A negative number adds counters." : "";
    if (!match.ban.open) return `Choose how many to take from each pile.${signs}`;
    return `Forbid ${countForbidden(match.ban.most)}, then press “Done”.`;
  },
  draw(moved) {
    if (moved || match.hinted) aimAt(match.hinted?.to ?? match.position);
    for (const at of PLACES) piles[at].draw(match.position[at], chosen.rules.grows ? match.position[at ? 0 : 1] : 0, match.humanToMove);
    // A field that is being typed in keeps its text through the computer's move.
    starts.forEach((field, at) => {
      if (field !== document.activeElement) field.value = String(chosen.start[at]);
    });
    const move = moveOnto(match.moves, remainder());
    const banning = move && match.ban.chosen.includes(move) ? "Allow" : "Forbid";
    const deed = match.ban.open ? banning : "Take";
    take.textContent = move ? `${deed} ${inWords(piles.map((pile) => pile.amount))}` : deed;
    take.classList.toggle("ready", move !== undefined);
    setAvailable(take, match.humanToMove);
    setText(verdict, match.revealed ? verdictInWords() : "");
    shared.draw();
    board.draw(match, moved, move?.to);
  },
});
