// One game in progress: its history, whose turn it is, and the computer's replies.

import { Ban } from "./ban.js";
import { bestScore, pliesLeft, worth } from "./score.js";

/**
 * @template P
 * @typedef {object} Move
 * @property {P} to the position that it leaves
 * @property {string} text such as "take 2 red"
 * @property {boolean} [forbiddable]
 */

/**
 * @template P
 * @typedef {object} Tables look-ups in the solver's data
 * @property {() => P} start
 * @property {(position: P) => Move<P>[]} moves
 * @property {(position: P) => number} score
 * @property {(position: P) => string} key equal for positions that are the same
 * @property {() => number} [mostForbidden] before each turn
 * @property {(seat: number) => string} [role] "Left" or "Right", if the players have different moves
 */

const EASY_CARELESSNESS = 0.5;

/**
 * @template T
 * @param {T[]} items
 */
function anyOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/** @template P */
export class Match {
  /** "perfect", "easy" or "person". */
  opponent = "perfect";
  /** The seat of whoever plays the computer: 0 moves first. */
  humanSeat = 0;
  revealed = false;
  /** Whether the start is being chosen, while nobody moves. */
  placing = false;
  note = "";
  /** @type {Move<P> | undefined} */
  hinted;
  /** @type {(Move<P> & {ban: Ban<P>})[]} */
  played = [];
  /** @type {Ban<P>} that of the turn to come */
  ban = new Ban([], 0);
  /** @type {(moved: boolean) => void} */
  onChange = () => {};
  #timer = 0;

  /** @param {Tables<P>} tables */
  constructor(tables) {
    this.tables = tables;
  }

  get positions() {
    return [this.tables.start(), ...this.played.map((move) => move.to)];
  }

  get position() {
    return this.played.at(-1)?.to ?? this.tables.start();
  }

  get seat() {
    return this.played.length % 2;
  }

  /** The seat that must do something now, which is the other one while moves are being forbidden. */
  get actor() {
    return this.ban.open ? 1 - this.seat : this.seat;
  }

  get score() {
    if (this.ban.open || this.ban.candidates.length === 0) return this.tables.score(this.position);
    return bestScore(this.ban.allowed.map((move) => this.tables.score(move.to)));
  }

  /** Whether a drawn position has come back with the same player to move. */
  get repeated() {
    const keys = this.positions.filter((_, ply) => ply % 2 === this.seat).map(this.tables.key);
    return this.score === 0 && keys.indexOf(this.tables.key(this.position)) < keys.length - 1;
  }

  get over() {
    return (!this.ban.open && pliesLeft(this.score) === 0) || this.repeated;
  }

  /** The seat that wins with best play, if either does. */
  get winner() {
    if (this.score === 0) return undefined;
    return this.score > 0 ? this.seat : 1 - this.seat;
  }

  get humanToMove() {
    return !this.over && !this.placing && !this.isComputer(this.actor);
  }

  /** What can be chosen now: a move to make, or one to forbid. */
  get moves() {
    if (this.over) return [];
    return this.ban.open ? this.ban.candidates : this.ban.allowed;
  }

  /** The last thing that a person did: a turn's move, or the ban before it. */
  get undoPoint() {
    const bans = [...this.played.map((move) => move.ban), this.ban];
    const deeds = bans.flatMap((ban, ply) => [
      { ply, ban, reopens: true, isOwn: ban.candidates.length > 0 && !ban.open && !this.isComputer(1 - (ply % 2)) },
      { ply, ban, reopens: false, isOwn: ply < this.played.length && !this.isComputer(ply % 2) },
    ]);
    return deeds.findLast((deed) => deed.isOwn);
  }

  /** @param {number} seat */
  isComputer(seat) {
    return this.opponent !== "person" && seat !== this.humanSeat;
  }

  /** @param {number} seat */
  name(seat) {
    if (this.opponent === "person") return this.tables.role?.(seat) || `Player ${seat + 1}`;
    return this.isComputer(seat) ? "Computer" : "You";
  }

  /**
   * Makes a move, or marks it while moves are being forbidden.
   * @param {Move<P>} move
   */
  choose(move) {
    if (this.ban.open) {
      this.ban.toggle(move);
      return this.say(this.ban.chosen.length > 0 ? `Press “Done” to ${this.ban.text}.` : "");
    }
    const note = `${this.name(this.seat)}: ${move.text}.`;
    this.played.push({ ...move, ban: this.ban });
    this.#startTurn(note);
  }

  closeBan() {
    // The computer forbids right after its own move, which must stay in view.
    const move = this.isComputer(this.actor) ? this.played.at(-1) : undefined;
    const note = `${this.name(this.actor)}: ${move ? `${move.text}, and ` : ""}${this.ban.text}.`;
    this.ban.open = false;
    this.resume(note);
  }

  undo() {
    const point = this.undoPoint;
    if (!point) return;
    this.played.length = point.ply;
    this.ban = point.ban;
    this.ban.open = point.reopens;
    this.placing = false;
    this.resume();
  }

  restart(placing = false) {
    this.played = [];
    this.placing = placing;
    this.#startTurn();
  }

  hint() {
    if (!this.humanToMove) return;
    if (this.ban.open) {
      this.ban.chooseBy(this.tables.score);
      return this.say(`Hint: ${this.ban.text}. ${this.score < 0 ? "It wins." : "No choice wins against best play."}`);
    }
    this.hinted = this.#bestMoves()[0];
    const score = this.tables.score(this.hinted.to);
    const lost = "Every move loses against best play; this one lasts longest.";
    this.say(`Hint: ${this.hinted.text}. ${score > 0 ? lost : `It ${worth(score)}.`}`);
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.onChange(false);
  }

  /** Says why no person may move now, if that is so. */
  refusesInput() {
    if (this.over && this.ban.options.length + this.played.length > 0) this.say("This game is over. Undo a move or start a new game.");
    return !this.humanToMove;
  }

  /** Goes on after the position or the players have changed. */
  resume(note = "") {
    clearTimeout(this.#timer);
    this.hinted = undefined;
    this.note = note;
    if (!this.over && !this.placing && this.isComputer(this.actor)) {
      // The pause lets the eye follow one move before the next.
      const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 250 : 750;
      this.#timer = setTimeout(() => this.#reply(), pause);
    }
    this.onChange(true);
  }

  #startTurn(note = "") {
    this.ban = new Ban(this.tables.moves(this.position), this.tables.mostForbidden?.() ?? 0);
    this.resume(note);
  }

  #bestMoves() {
    const moves = this.moves;
    const least = Math.min(...moves.map((move) => this.tables.score(move.to)));
    return moves.filter((move) => this.tables.score(move.to) === least);
  }

  #reply() {
    const winsAtOnce = this.winner === this.actor && pliesLeft(this.score) <= 1;
    const careless = this.opponent === "easy" && !winsAtOnce && Math.random() < EASY_CARELESSNESS;
    if (!this.ban.open) return this.choose(anyOf(careless ? this.moves : this.#bestMoves()));
    this.ban.chooseBy(careless ? Math.random : this.tables.score);
    this.closeBan();
  }
}
