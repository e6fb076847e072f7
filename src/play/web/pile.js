// Draws one pile, with the controls that choose how many counters to take from it.

import { acceptAllDigits, button, element, setAvailable, setClasses } from "./dom.js";
import { size } from "./squares.js";

export class Pile {
  #count = 0;
  /** How many counters could be added. */
  #room = 0;
  #open = false;
  #total = element("b");

  /**
   * @param {string} colour
   * @param {() => void} changed
   */
  constructor(colour, changed) {
    /** @param {number} amount */
    const choose = (amount) => {
      if (!this.#open) return;
      this.amount = Math.max(-this.#room, Math.min(this.#count, amount));
      changed();
    };
    this.field = element("input", { type: "number", min: 0, placeholder: 0, "aria-label": `Take from ${colour}` });
    acceptAllDigits(this.field);
    this.field.addEventListener("input", changed);
    this.field.addEventListener("focus", () => this.field.select());
    this.fewer = button({ "aria-label": `One ${colour} fewer` }, () => choose((this.amount || 0) - 1), "−");
    this.more = button({ "aria-label": `One ${colour} more` }, () => choose((this.amount || 0) + 1), "+");

    // A click takes that counter and all after it; a second click puts them back.
    this.counters = Array.from({ length: size - 1 }, (_, at) => {
      const counter = element("span", { class: "counter" });
      counter.addEventListener("click", () => choose(this.amount === this.#count - at ? 0 : this.#count - at));
      return counter;
    });
    this.node = element(
      "div",
      { class: `pile ${colour}`, role: "group", "aria-label": `The ${colour} pile` },
      element("h2", {}, this.#total, ` ${colour}`),
      element("div", { class: "counters", "aria-hidden": "true" }, ...this.counters),
      element("div", { class: "stepper" }, this.fewer, this.field, this.more),
    );
  }

  /** How many the player means to take. It may be any number, or NaN. */
  get amount() {
    return this.field.validity.badInput ? NaN : Number(this.field.value);
  }

  set amount(amount) {
    // With a 0 in the field, or an old amount that is not selected, a typed digit would join it.
    this.field.value = amount ? String(amount) : "";
    if (document.hasFocus() && this.field === document.activeElement) this.field.select();
  }

  /**
   * @param {number} count
   * @param {number} room how many counters could be added
   * @param {boolean} open whether a person may choose now
   */
  draw(count, room, open) {
    this.#count = count;
    this.#room = room;
    this.#open = open;
    this.field.min = String(-room);
    this.#total.textContent = this.field.max = String(count);
    this.field.readOnly = !open;
    setAvailable(this.fewer, open && this.amount > -room);
    setAvailable(this.more, open && this.amount < count);
    const left = this.amount >= -room ? count - this.amount : count;
    this.counters.forEach((counter, at) =>
      setClasses(counter, {
        gone: at >= Math.max(count, left),
        taken: at < count && at >= left,
        added: at >= count && at < left,
      }),
    );
  }
}
