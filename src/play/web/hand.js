// Draws a hand. Style sheets move the fingers, so that a change is animated.

import { shape } from "./dom.js";

/** In the order of counting, from the index finger: left edge, tip, width, and how far it folds. */
const FINGERS = [
  [30, 14, 19, 44],
  [49, 5, 19, 50],
  [68, 13, 18, 45],
  [86, 32, 16, 33],
];
const PALM = "M30 80v24q0 19 16 28v10h40v-10q16-9 16-28V80";

export function drawHand() {
  const fingers = FINGERS.map(([x, y, width, fold]) =>
    shape("rect", { class: "finger", x, y, width, height: 92 - y, rx: width / 2, style: `--fold: ${fold}px` }),
  );
  return shape(
    "svg",
    { viewBox: "-8 0 136 156", "aria-hidden": "true" },
    shape("g", { class: "fingers" }, ...fingers),
    shape("path", { d: PALM }),
    shape("rect", { class: "finger thumb", x: 32, y: 66, width: 20, height: 56, rx: 10 }),
    shape("rect", { class: "cuff", x: 41, y: 137, width: 50, height: 16, rx: 5 }),
  );
}

/**
 * @param {Element} hand
 * @param {number} count
 */
export function showFingers(hand, count) {
  hand.querySelectorAll(".finger").forEach((finger, at) => finger.classList.toggle("folded", at >= count));
}
