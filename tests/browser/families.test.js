// The pages play moves that add to a pile, and players with moves of their own.

import assert from "node:assert/strict";
import { choose, marked, moves, myTurn, pageTest, place, queen, reach, rule } from "./support.js";
import { square, squaresUpTo, startPiles, status, violations } from "./support.js";

const YAMA_NIM = "to(i>=2 and j=-1)+mirror";
const QUEEN_AND_ROOK = "left(wythoff)+right(nim)";

pageTest("Yama Nim is told in words, and played to its end", ["queen", YAMA_NIM, "--size", "10"], async (page) => {
  assert.doesNotMatch(await rule(page), /as the rules|[:=]/);
  assert.deepEqual(await violations(page), []);
  await place(page, [4, 3]);
  assert.deepEqual(await marked(page, "legal"), [[0, 4], [1, 4], [2, 4], [5, 0], [5, 1]]);
  await page.getByLabel("Reveal").check();
  const lost = squaresUpTo([9, 9]).filter(([x, y]) => x + y < 10 && Math.abs(x - y) <= 1);
  assert.deepEqual(await marked(page, "pink"), lost);
  while (await myTurn(page)) {
    const [x, y] = await queen(page);
    assert.ok(Math.abs(x - y) <= 1, `the computer left (${x}, ${y})`);
    await square(page, (await marked(page, "legal")).at(-1)).click();
  }
  assert.match(await status(page), /computer wins/i);
});

pageTest("a negative amount adds to a pile", ["piles", YAMA_NIM, "--size", "10"], async (page) => {
  await choose(page, "Opponent", "Another person");
  await startPiles(page, 6, 1);
  await page.getByLabel("Take from red").fill("3");
  await page.getByLabel("Take from blue").fill("-1");
  await page.keyboard.press("Enter");
  assert.deepEqual(await moves(page), ["take 3 red and add 1 blue"]);
  await page.getByLabel("Show the queen’s board").check();
  assert.deepEqual(await queen(page), [3, 2]);
});

pageTest("each player has moves of their own", ["queen", QUEEN_AND_ROOK, "--size", "8"], async (page) => {
  assert.match(await rule(page), /Left.*diagonally.*Right/);
  await choose(page, "Opponent", "Another person");
  await place(page, [5, 6]);
  assert.deepEqual(await marked(page, "legal"), reach(1, [5, 6]));
  await square(page, [4, 5]).click();
  assert.deepEqual(await marked(page, "legal"), reach(0, [4, 5]));
  assert.deepEqual(await violations(page), []);
});
