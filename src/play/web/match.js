// One game in progress: its history, whose turn it is, and the computer's replies.

import { pliesLeft, worth } from "./score.js";

/**
 * @template P
 * @typedef {object} Move
 * @property {P} to the position that it leaves
 * @property {string} text such as "take 2 red"
 */

/**
 * @template P
 * @typedef {object} Tables look-ups in the solver's data
 * @property {() => P} start
 * @property {(position: P) => Move<P>[]} moves
 * @property {(position: P) => number} score
 * @property {(position: P) => string} key equal for positions that are the same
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
  /** @type {Move<P>[]} */
  played = [];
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

  get score() {
    return this.tables.score(this.position);
  }

  /** Whether a drawn position has come back with the same player to move. */
  get repeated() {
    const keys = this.positions.filter((_, ply) => ply % 2 === this.seat).map(this.tables.key);
    return this.score === 0 && keys.indexOf(this.tables.key(this.position)) < keys.length - 1;
  }

  get over() {
    return pliesLeft(this.score) === 0 || this.repeated;
  }

  /** The seat that wins with best play, if either does. */
  get winner() {
    if (this.score === 0) return undefined;
    return this.score > 0 ? this.seat : 1 - this.seat;
  }

  get humanToMove() {
    return !this.over && !this.placing && !this.isComputer(this.seat);
  }

  get moves() {
    return this.over ? [] : this.tables.moves(this.position);
  }

  /** The last ply that a person played, or -1. */
  get undoPoint() {
    return this.played.findLastIndex((_, ply) => !this.isComputer(ply % 2));
  }

  /** @param {number} seat */
  isComputer(seat) {
    return this.opponent !== "person" && seat !== this.humanSeat;
  }

  /** @param {number} seat */
  name(seat) {
    if (this.opponent === "person") return `Player ${seat + 1}`;
    return this.isComputer(seat) ? "Computer" : "You";
  }

  /** @param {Move<P>} move */
  play(move) {
    const note = `${this.name(this.seat)}: ${move.text}.`;
    this.played.push(move);
    this.resume(note);
  }

  undo() {
    if (this.undoPoint < 0) return;
    this.played.length = this.undoPoint;
    this.resume();
  }

  restart(placing = false) {
    this.played = [];
    this.placing = placing;
    this.resume();
  }

  hint() {
    if (!this.humanToMove) return;
    this.hinted = this.#bestMoves()[0];
    const score = this.tables.score(this.hinted.to);
    const outlook = score > 0 ? "Every move loses against best play; this one lasts longest." : `It ${worth(score)}.`;
    this.say(`Hint: ${this.hinted.text}. ${outlook}`);
  }

  /** @param {string} note */
  say(note) {
    this.note = note;
    this.onChange(false);
  }

  /** Says why no person may move now, if that is so. */
  refusesInput() {
    if (this.over) this.say("This game is over. Undo a move or start a new game.");
    return !this.humanToMove;
  }

  /** Goes on after the position or the players have changed. */
  resume(note = "") {
    clearTimeout(this.#timer);
    this.hinted = undefined;
    this.note = note;
    if (!this.over && !this.placing && this.isComputer(this.seat)) {
      // The pause lets the eye follow one move before the next.
      const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? 250 : 750;
      this.#timer = setTimeout(() => this.play(this.#reply()), pause);
    }
    this.onChange(true);
  }

  #bestMoves() {
    const moves = this.moves;
    const least = Math.min(...moves.map((move) => this.tables.score(move.to)));
    return moves.filter((move) => this.tables.score(move.to) === least);
  }

  #reply() {
    const winsAtOnce = this.score > 0 && pliesLeft(this.score) === 1;
    const careless = this.opponent === "easy" && !winsAtOnce && Math.random() < EASY_CARELESSNESS;
    return anyOf(careless ? this.moves : this.#bestMoves());
  }
}
