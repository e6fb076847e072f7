// What every game has around its stage: the status line, buttons, settings and move list.

import { byId, element, setAvailable, setText } from "./dom.js";
import { settleIn } from "./frame.js";
import { countPlies, pliesLeft } from "./score.js";

/** @template P @typedef {import("./match.js").Match<P>} MatchOf */

/**
 * @param {string} label
 * @param {HTMLElement} control which must have an id
 */
export function addSetting(label, control) {
  byId("settings").append(element("label", { for: control.id }, label), control);
}

/**
 * @param {string} label
 * @param {Record<string, string>} choices the text of each value
 * @param {string} selected
 * @param {(value: string) => void} choose
 */
export function addMenu(label, choices, selected, choose) {
  const options = Object.entries(choices).map(([value, text]) => element("option", { value }, text));
  const menu = element("select", { id: `menu-${byId("settings").childElementCount}` }, ...options);
  menu.value = selected;
  menu.addEventListener("change", () => choose(menu.value));
  addSetting(label, menu);
  return menu;
}

/**
 * @param {string} label
 * @param {(on: boolean) => void} flip
 */
export function addSwitch(label, flip) {
  const box = element("input", { type: "checkbox", role: "switch", autocomplete: "off" });
  box.addEventListener("change", () => flip(box.checked));
  byId("switches").append(element("label", { class: "switch" }, box, label));
}

/**
 * @template P
 * @param {MatchOf<P>} match
 * @param {number} seat
 */
function wins(match, seat) {
  return match.name(seat) === "You" ? "You win" : `${match.name(seat)} wins`;
}

/**
 * @template P
 * @param {MatchOf<P>} match
 */
function headline(match) {
  if (match.placing) return "Place the queen";
  if (match.over) return match.winner === undefined ? "Draw by repetition" : `${wins(match, match.winner)}!`;
  if (match.isComputer(match.seat)) return "Computer’s move…";
  return match.opponent === "person" ? `${match.name(match.seat)} to move` : "Your move";
}

/**
 * @template P
 * @param {MatchOf<P>} match
 */
function forecast(match) {
  if (match.winner === undefined) return "With best play: a draw.";
  if (match.over) return "The game is over.";
  return `With best play: ${wins(match, match.winner)} in ${countPlies(pliesLeft(match.score))}.`;
}

/**
 * @template P
 * @param {MatchOf<P>} match
 */
function listMoves(match) {
  const list = byId("moves");
  const items = match.played.map((move, ply) =>
    element("li", {}, element("b", {}, match.name(ply % 2)), " ", element("span", {}, move.text)),
  );
  list.replaceChildren(...items);
  list.scrollTop = list.scrollHeight;
}

/**
 * Adds the shared controls after a game's own, and starts play.
 * @template P
 * @param {MatchOf<P>} match
 * @param {object} view
 * @param {string} view.reveals the label of the switch that gives the solution away
 * @param {Node[]} [view.legend] shown while that switch is on
 * @param {() => string} view.prompt what to do, shown while there is nothing else to say
 * @param {(moved: boolean) => void} view.draw
 */
export function begin(match, { reveals, legend = [], prompt, draw }) {
  const opponents = { perfect: "Perfect computer", easy: "Easy computer", person: "Another person" };
  addMenu("Opponent", opponents, match.opponent, (opponent) => {
    match.opponent = opponent;
    match.resume();
  });
  const order = addMenu("You move", { 0: "First", 1: "Second" }, "0", (seat) => {
    match.humanSeat = Number(seat);
    match.restart(match.placing);
  });
  addSwitch(reveals, (on) => {
    match.revealed = on;
    match.onChange(false);
  });
  const outlook = element("p", { id: "forecast" });
  byId("revealed").append(outlook, element("p", { class: "legend" }, "A ply is one player’s move."), ...legend);
  byId("hint").addEventListener("click", () => match.hint());
  byId("undo").addEventListener("click", () => match.undo());
  byId("restart").addEventListener("click", () => match.restart());

  match.onChange = (moved) => {
    draw(moved);
    if (moved) listMoves(match);
    const idle = match.humanToMove || match.placing ? prompt() : "";
    const repetition = "This position has come up before, and neither side can force a win.";
    setText(byId("status"), headline(match));
    setText(byId("note"), match.repeated ? repetition : match.note || idle);
    setText(outlook, match.revealed ? forecast(match) : "");
    byId("banner").classList.toggle("over", match.over && !match.placing);
    byId("revealed").hidden = !match.revealed;
    order.disabled = match.opponent === "person";
    setAvailable(byId("hint"), match.humanToMove);
    setAvailable(byId("undo"), match.undoPoint >= 0);
  };
  match.restart();
  settleIn();
}
