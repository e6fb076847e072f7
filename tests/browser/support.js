// Starts Chromium, and opens pages that the `mexlab` command has just written.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const mexlab = resolve(process.env.MEXLAB_BIN ?? "target/debug/mexlab");

export function launch() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = candidates.find((path) => existsSync(path));
  assert.ok(executablePath, "these tests need `chromium` on PATH");
  return chromium.launch({ executablePath });
}

export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "mexlab-play-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A test of the page of `mexlab play ARGS`, which also fails on any console error or request. */
export function pageTest(name, args, body, options = {}) {
  test(name, async (t) => {
    const file = join(scratch(t), "page.html");
    execFileSync(mexlab, ["play", ...args, "--out", file]);
    const browser = await launch();
    t.after(() => browser.close());
    const page = await browser.newPage({ offline: true, reducedMotion: "reduce", ...options });
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    // The same choices on every run, from the minimal standard generator.
    await page.addInitScript(() => {
      let seed = 1907;
      Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    });
    await page.goto(pathToFileURL(file).href);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

export const status = (page) => page.locator("#status").textContent();
export const note = (page) => page.locator("#note").textContent();
export const moves = (page) => page.locator("#moves span").allTextContents();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const choose = (page, menu, label) => page.getByLabel(menu, { exact: true }).selectOption({ label });
export const square = (page, [x, y]) => page.locator(`[role=gridcell][aria-label^="(${x}, ${y})"]`);

/** Waits out the computer's move, and tells whether the game goes on. */
export async function myTurn(page) {
  await page.locator("#status", { hasNotText: "Computer’s move" }).waitFor();
  return (await status(page)) === "Your move";
}

/** The squares whose label has this word, by x and then y. */
export async function marked(page, word) {
  const cells = page.locator(`[role=gridcell][aria-label~=${word}]`);
  const labels = await cells.evaluateAll((nodes) => nodes.map((node) => node.ariaLabel));
  return labels.map((label) => label.match(/\d+/g).map(Number)).sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

/** Whether a square is pink, by Fraenkel's formula and not by the solver. */
export function isPink(a, [x, y]) {
  const n = Math.abs(x - y) / a;
  return Number.isInteger(n) && Math.min(x, y) === Math.floor((n * (2 - a + Math.sqrt(a * a + 4))) / 2);
}

export function squaresUpTo([right, top]) {
  return [...Array(right + 1).keys()].flatMap((x) => [...Array(top + 1).keys()].map((y) => [x, y]));
}

/** The queen's moves by the article's definition, by x and then y. */
export function reach(a, [x, y]) {
  const allows = (i, j) => i + j > 0 && (i === 0 || j === 0 || Math.abs(i - j) < a);
  return squaresUpTo([x, y]).filter((to) => allows(x - to[0], y - to[1]));
}
