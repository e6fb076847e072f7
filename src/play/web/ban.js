// The moves that the other player forbids before one turn. Under most rules there are none.

/** @template P */
export class Ban {
  /** @type {import("./match.js").Move<P>[]} */
  chosen = [];

  /**
   * @param {import("./match.js").Move<P>[]} options all moves of the turn
   * @param {number} most
   */
  constructor(options, most) {
    this.options = options;
    this.most = most;
    this.candidates = options.filter((move) => move.forbiddable);
    /** Whether the choice is still being made. */
    this.open = this.candidates.length > 0;
  }

  get allowed() {
    return this.options.filter((move) => !this.chosen.includes(move));
  }

  /**
   * One choice too many takes the place of the oldest.
   * @param {import("./match.js").Move<P>} move
   */
  toggle(move) {
    const others = this.chosen.filter((other) => other !== move);
    this.chosen = this.chosen.includes(move) ? others : [...others, move].slice(-this.most);
  }

  /** @param {(position: P) => number} score the moves that leave the lowest are forbidden */
  chooseBy(score) {
    const ranked = this.candidates.map((move) => ({ move, rank: score(move.to) })).sort((a, b) => a.rank - b.rank);
    this.chosen = ranked.slice(0, this.most).map(({ move }) => move);
  }

  get text() {
    const deeds = this.chosen.map((move) => move.text.replace(/^take/, "taking").replace(" add ", " adding "));
    return `forbid ${deeds.join("; ") || "nothing"}`;
  }
}
