// What the board and the piles share around a match: the rules with their diagram, passing and forbidding.

import { addMenu } from "./controls.js";
import { button, byId, element, setAvailable, shape } from "./dom.js";
import { PASS, PLAYERS, chosen, hasTwoSides, isUsed, moveOnto, offered, size, squareIndex, squareName, targets } from "./squares.js";

/**
 * @param {string} caption
 * @param {number} mover
 */
function diagram(caption, mover) {
  const [queenX, queenY] = chosen.rules.example;
  const [right, top] = chosen.rules.grows ? [queenX + queenY, queenX + queenY] : [queenX, queenY];
  const lines = [...Array(right + 2).keys()].map((x) => `M${x} 0v${top + 1}`);
  lines.push(...[...Array(top + 2).keys()].map((y) => `M0 ${y}h${right + 1}`));
  const dots = targets([queenX, queenY, false, mover]).map(([x, y]) => shape("circle", { cx: x + 0.5, cy: top - y + 0.5, r: 0.28 }));
  const picture = shape(
    "svg",
    { viewBox: `-0.1 -0.1 ${right + 1.2} ${top + 1.2}`, "aria-hidden": "true" },
    shape("path", { d: lines.join("") }),
    ...dots,
    shape("use", { href: "#crown", x: queenX, y: top - queenY, width: 1, height: 1 }),
  );
  return element("figure", { id: "diagram" }, picture, element("figcaption", {}, caption));
}

/** @param {import("./squares.js").Square} square */
const isEnd = (square) => chosen.rules.ends.includes(squareIndex(square));

/**
 * Adds the menu of rules and the buttons that some rules need, and gives the parts of a view that go with them.
 * @param {import("./match.js").Match<import("./squares.js").Square>} match
 * @param {object} view
 * @param {(example: import("./squares.js").Square) => string} view.caption of the diagram
 * @param {string} view.newStart how to choose another start
 * @param {() => import("./squares.js").Square | undefined} view.pending a square that is typed or aimed at, and not confirmed
 * @param {(square: import("./squares.js").Square) => string} view.objection why no move leads there
 */
export function setUp(match, { caption, newStart, pending, objection }) {
  /** @param {number} place */
  function chooseRules(place) {
    // A start that the player picked stays, so that rules can be compared on it.
    const picked = chosen.start !== chosen.rules.start;
    chosen.rules = offered[place];
    if (!picked || !isUsed(chosen.start)) chosen.start = chosen.rules.start;
    menu.value = String(place);
    byId("rule").textContent = `${chosen.rules.rule} ${chosen.rules.goal}`;
    for (const node of [opener, ...opener.labels]) node.hidden = !hasTwoSides();
  }
  /** Where the players have different moves, it shows those of the one to move. */
  function drawDiagram() {
    const { example } = chosen.rules;
    const mover = match.position[3] ?? 0;
    const owner = hasTwoSides() ? `${PLAYERS[mover]}: ` : "";
    document.getElementById("diagram")?.remove();
    if (!isEnd(example)) byId("rule").before(diagram(owner + caption(example), mover));
  }
  const names = Object.fromEntries(offered.map((rules, place) => [place, rules.name]));
  const menu = addMenu("Rules", names, "", (place) => {
    chooseRules(Number(place));
    match.restart(match.placing);
  });
  const opener = addMenu("Who begins", Object.fromEntries(PLAYERS.entries()), "0", (place) => {
    chosen.opener = Number(place);
    match.restart(match.placing);
  });
  chooseRules(offered.indexOf(chosen.rules));

  const passing = () => (match.humanToMove ? match.moves.find((move) => move.text === PASS) : undefined);
  function playPass() {
    const move = passing();
    if (move) match.choose(move);
  }
  const pass = button({}, playPass, "Pass");
  const isForbidding = () => match.humanToMove && match.ban.open;
  /** A move that is typed or aimed at counts as chosen. */
  function finishBan() {
    if (!isForbidding()) return;
    const square = pending();
    if (square) {
      const move = moveOnto(match.moves, square);
      if (!move) return match.say(objection(square));
      if (!match.ban.chosen.includes(move)) match.ban.toggle(move);
    }
    match.closeBan();
  }
  const done = button({}, finishBan, "Done");
  byId("actions").prepend(pass, done);

  return {
    draw() {
      drawDiagram();
      pass.hidden = chosen.rules.sides[0].scoresAfterPass === null;
      done.hidden = chosen.rules.mostForbidden === 0;
      setAvailable(pass, passing() !== undefined);
      setAvailable(done, isForbidding());
      pass.classList.toggle("ready", match.hinted?.text === PASS);
      done.classList.toggle("ready", isForbidding());
    },
    ending() {
      if (match.ban.options.length > 0) return "Every move is forbidden, so no move is left.";
      if (match.played.length > 0) return chosen.rules.hasHome ? "" : "No move is left.";
      if (!isEnd(chosen.rules.start)) return `No game can start at ${squareName(chosen.start)}, since it has no move. ${newStart}`;
      return `These rules have no move below ${size}. Choose other rules, or press “New game” for ${offered[0].name}.`;
    },
    newGame() {
      if (isEnd(chosen.rules.start)) chooseRules(0);
      if (isEnd(chosen.start)) chosen.start = chosen.rules.start;
      match.restart();
    },
  };
}

/** @param {number} most */
export function countForbidden(most) {
  return most === 1 ? "one move" : `up to ${most} moves`;
}
