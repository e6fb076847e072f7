// What people do besides playing: they leave and come back, tap twice, change their minds, and use small screens.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { PHONE, choose, isPink, marked, moves, myTurn, note, pageTest, place, press, queen } from "./support.js";
import { rule, square, squaresUpTo, startPiles, status, testInBothBrowsers } from "./support.js";

const menu = (page, name) => page.getByLabel(name, { exact: true }).locator(":checked").textContent();

/** A browser may keep the page whole or load it anew. Either way its controls must tell the truth. */
async function leaveAndComeBack(page) {
  const elsewhere = new URL("elsewhere.html", page.url());
  writeFileSync(elsewhere, "<!doctype html><meta charset=utf-8><title>Elsewhere</title>");
  await page.goto(elsewhere.href);
  await page.goBack({ waitUntil: "commit" });
  await page.locator("#status", { hasText: /\w/ }).waitFor();
}

for (const kind of ["queen", "piles"]) {
  testInBothBrowsers(`after Back, the menus and switches of ${kind} agree with the game`, [kind], async (page) => {
    await choose(page, "Rules", "a = 2 (3 diagonals)");
    await choose(page, "Opponent", "Another person");
    await page.getByLabel("Reveal").check();
    await leaveAndComeBack(page);
    await page.getByLabel("Reveal").check();
    const a = Number((await menu(page, "Rules")).match(/\d/));
    assert.deepEqual(await marked(page, "pink"), squaresUpTo([15, 15]).filter((at) => isPink(a, at)));
    assert.equal(await status(page), (await menu(page, "Opponent")) === "Another person" ? "Player 1 to move" : "Your move");
  });
}

testInBothBrowsers("after Back, the menus of Chopsticks agree with the game", ["chopsticks"], async (page) => {
  await choose(page, "Transfers", "Never");
  await leaveAndComeBack(page);
  const hasTransfers = (await menu(page, "Transfers")) !== "Never";
  assert.equal(await page.locator("#choices button").count(), Number(hasTransfers));
  assert.equal(/transfer/.test(await rule(page)), hasTransfers);
});

pageTest("a double tap on a transfer is one move, and a later tap is another", ["chopsticks"], async (page) => {
  await choose(page, "Opponent", "Another person");
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  const { x, y, width, height } = await page.locator("#choices button").boundingBox();
  const tapAfter = async (milliseconds) => {
    await page.clock.runFor(milliseconds);
    await page.mouse.click(x + width / 2, y + height / 2);
    return (await moves(page)).length;
  };
  assert.deepEqual([await tapAfter(0), await tapAfter(120), await tapAfter(600)], [1, 1, 2]);
});

pageTest("placing the queen can be cancelled in mid-game", ["queen"], async (page) => {
  await square(page, (await marked(page, "legal")).at(-1)).click();
  await myTurn(page);
  const state = async () => [await queen(page), await moves(page), await status(page)];
  const before = await state();
  await press(page, "Place the queen");
  await press(page, "Place the queen");
  assert.deepEqual(await state(), before);
  await press(page, "Undo");
  assert.deepEqual(await moves(page), []);
});

for (const [name, args, prepare, reason] of [
  ["a queen on (0, 0)", ["queen"], (page) => place(page, [0, 0]), /No game can start at \(0, 0\).*Place the queen/],
  ["two empty piles", ["piles"], (page) => startPiles(page, 0, 0), /No game can start.*Choose other piles/],
  ["rules with no move on the board", ["queen", "leap:20,20"], () => {}, /no move below 16.*Choose other rules/],
]) {
  pageTest(`${name}: nobody wins, and New game goes on`, args, async (page) => {
    await prepare(page);
    assert.equal(await status(page), "No move from here");
    assert.match(await note(page), reason);
    await press(page, "New game");
    assert.equal(await status(page), "Your move");
  });
}

pageTest("a Persian title reads from right to left", ["queen", "--title", "بازی Wythoff برای کلاس هفتم"], async (page) => {
  const [first, last] = await page.locator("h1").evaluate(({ firstChild: text }) =>
    [0, text.length - 1].map((at) => {
      const letter = new Range();
      letter.setStart(text, at);
      letter.setEnd(text, at + 1);
      return letter.getBoundingClientRect().x;
    }),
  );
  assert.ok(first > last, `the first letter is at ${first} and the last at ${last}`);
});

for (const width of [1280, 760, 320]) {
  const check = async (page) => {
    for (const side of [".near", ".far"]) {
      const name = await page.locator(`${side} h2`).boundingBox();
      for (const count of await page.locator(`${side} .hand b`).all()) {
        assert.ok((await count.boundingBox()).y >= name.y + name.height, `a count covers the name of ${side}`);
      }
    }
  };
  const viewport = { width, height: 800 };
  pageTest(`no count covers a name at a width of ${width}`, ["chopsticks", "--hands", "3"], check, { viewport });
}

async function hintIsInView(page) {
  await page.getByLabel("Show the queen’s board").check();
  await press(page, "Hint");
  const { y, height } = await page.locator("#note", { hasText: "Hint:" }).boundingBox();
  assert.ok(y >= 0 && y + height <= PHONE.viewport.height, `the hint is at ${y}`);
}
pageTest("a hint is in view on a phone", ["piles"], hintIsInView, PHONE);

async function tapOnlyAims(page) {
  await choose(page, "Opponent", "Another person");
  const [x, y] = await queen(page);
  await square(page, [x - 5, y - 1]).tap();
  assert.deepEqual(await moves(page), []);
  await press(page, "Aim up");
  await press(page, `Choose (${x - 5}, ${y})`);
  assert.deepEqual([await queen(page), (await moves(page)).length], [[x - 5, y], 1]);
}
pageTest("a tap on a tiny square only aims", ["queen", "--size", "40"], tapOnlyAims, PHONE);

async function tapMoves(page) {
  await square(page, (await marked(page, "legal")).at(-1)).tap();
  assert.notDeepEqual(await moves(page), []);
}
pageTest("a tap on a large square moves", ["queen", "--size", "10"], tapMoves, PHONE);

pageTest("Reveal tells the colour of the piles while the board is hidden", ["piles"], async (page) => {
  await page.getByLabel("Reveal").check();
  await startPiles(page, 3, 5);
  assert.match(await page.locator("#verdict").textContent(), /is pink/);
  await startPiles(page, 3, 9);
  assert.match(await page.locator("#verdict").textContent(), /is purple.*Moves to pink: take 4 blue\./);
});

testInBothBrowsers("an amount that is typed after a move stands alone", ["piles"], async (page) => {
  const field = page.getByLabel("Take from red");
  await field.focus();
  for (const turn of [1, 2]) {
    await page.keyboard.type("1");
    assert.equal(await field.inputValue(), "1", `in turn ${turn}`);
    await page.keyboard.press("Enter");
    await myTurn(page);
  }
});

// The driver of Firefox puts such a digit in by script, and not as a key would.
pageTest("the fields take Persian digits", ["piles"], async (page) => {
  await page.getByLabel("Start red").focus();
  await page.keyboard.type("۱۲");
  await page.getByLabel("Take from red").focus();
  await page.keyboard.type("۳");
  await page.keyboard.press("Enter");
  assert.equal(await page.getByLabel("Start red").inputValue(), "12");
  assert.equal((await moves(page))[0], "take 3 red");
});
