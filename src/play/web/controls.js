// What every game has around its stage: the status line, buttons, settings and move list.

import { byId, element, setAvailable, setText } from "./dom.js";
import { settleIn } from "./frame.js";
import { countMoves, pliesLeft } from "./score.js";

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
  const options = Object.entries(choices).map(([value, text]) => element("option", { value, dir: "auto" }, text));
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
  const box = element("input", { type: "checkbox", role: "switch" });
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
  if (match.over && match.played.length + match.ban.options.length === 0) return "No move from here";
  if (match.over) return match.winner === undefined ? "Draw by repetition" : `${wins(match, match.winner)}!`;
  if (match.isComputer(match.actor)) return match.ban.open ? "Computer forbids…" : "Computer’s move…";
  if (match.ban.open) return match.opponent === "person" ? `${match.name(match.actor)} forbids` : "You forbid";
  if (match.opponent === "person") return `${match.name(match.seat)} to move`;
  const role = match.tables.role?.(match.seat);
  return role ? `Your move, as ${role}` : "Your move";
}

/**
 * @template P
 * @param {MatchOf<P>} match
 */
function forecast(match) {
  if (match.winner === undefined) return "With best play: a draw.";
  if (match.over) return "The game is over.";
  if (pliesLeft(match.score) === 0) return `With best play: ${wins(match, match.winner)} by forbidding every move.`;
  return `With best play: ${wins(match, match.winner)} in ${countMoves(pliesLeft(match.score))}.`;
}

/**
 * @template P
 * @param {MatchOf<P>} match
 */
function listMoves(match) {
  const list = byId("moves");
  /** @type {(seat: number, text: string, kind: string) => HTMLElement} */
  const item = (seat, text, kind) =>
    element("li", { class: kind }, element("b", {}, match.name(seat)), " ", element("span", {}, text));
  const turns = [...match.played, { ban: match.ban, text: "" }];
  const items = turns.flatMap(({ ban, text }, ply) => [
    ...(ban.open || ban.candidates.length === 0 ? [] : [item(1 - (ply % 2), ban.text, "ban")]),
    ...(text ? [item(ply % 2, text, "move")] : []),
  ]);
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
 * @param {() => string} [view.ending] why the game is over, if that is not plain to see
 * @param {() => void} [view.newGame]
 * @param {(moved: boolean) => void} view.draw
 */
export function begin(match, { reveals, legend = [], prompt, ending, newGame, draw }) {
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
  byId("revealed").append(outlook, element("p", { class: "legend" }, "The moves of both players count."), ...legend);
  byId("hint").addEventListener("click", () => {
    match.hint();
    byId("banner").scrollIntoView({ block: "nearest" });
  });
  byId("undo").addEventListener("click", () => match.undo());
  byId("restart").addEventListener("click", newGame ?? (() => match.restart()));

  match.onChange = (moved) => {
    draw(moved);
    if (moved) listMoves(match);
    const idle = match.humanToMove || match.placing ? prompt() : "";
    const repetition = "This position has come up before, and neither side can force a win.";
    setText(byId("status"), headline(match));
    const why = match.over && !match.placing ? ending?.() : "";
    // While moves are forbidden, what to do is not obvious, so it follows the last move.
    const next = match.ban.open && moved ? idle : why;
    setText(byId("note"), match.repeated ? repetition : `${match.note} ${next ?? ""}`.trim() || idle);
    setText(outlook, match.revealed ? forecast(match) : "");
    byId("banner").classList.toggle("over", match.over && !match.placing);
    byId("revealed").hidden = !match.revealed;
    order.disabled = match.opponent === "person";
    setAvailable(byId("hint"), match.humanToMove);
    setAvailable(byId("undo"), match.undoPoint !== undefined);
  };
  match.restart();
  settleIn();
}
