import assert from "node:assert/strict";
import { choose, isPink, marked, moves, myTurn, note, pageTest, place, press, queen } from "./support.js";
import { reach, square, squaresUpTo, status, testInBothBrowsers } from "./support.js";

for (const [a, pink, purple] of [
  [1, [9, 15], [14, 12]],
  [2, [4, 10], [15, 12]],
]) {
  for (const [order, start] of [
    ["First", pink],
    ["Second", purple],
  ]) {
    pageTest(`a = ${a}: the computer wins from ${start} when I move ${order}`, ["queen"], async (page) => {
      await choose(page, "Rules", a === 1 ? "a = 1 (one diagonal)" : "a = 2 (3 diagonals)");
      await choose(page, "You move", order);
      await place(page, start);
      while (await myTurn(page)) {
        const from = await queen(page);
        assert.ok(isPink(a, from), `the computer left ${from}`);
        assert.deepEqual(await marked(page, "legal"), reach(a, from));
        await square(page, reach(a, from).at(-1)).click();
      }
      assert.equal(await status(page), "Computer wins!");
      assert.deepEqual(await queen(page), [0, 0]);
    });
  }

  testInBothBrowsers(`a = ${a}: hints beat the computer in the moves foretold`, ["queen", `wythoff:a=${a}`], async (page) => {
    assert.deepEqual(await marked(page, "pink"), []);
    await page.getByLabel("Reveal").check();
    assert.deepEqual(await marked(page, "pink"), squaresUpTo([15, 15]).filter((at) => isPink(a, at)));
    const [, plies] = (await page.locator("#forecast").textContent()).match(/You win in (\d+) moves/);
    while (await myTurn(page)) {
      await press(page, "Hint");
      await square(page, (await marked(page, "hinted"))[0]).click();
    }
    assert.equal(await status(page), "You win!");
    assert.equal((await moves(page)).length, Number(plies));
  });
}

pageTest("an illegal move changes nothing, and undo takes back the reply too", ["queen"], async (page) => {
  await place(page, [8, 13]);
  for (const target of [[7, 11], [9, 13], [0, 0]]) {
    await square(page, target).click();
    assert.match(await note(page), /cannot move/);
    assert.deepEqual([await queen(page), await moves(page)], [[8, 13], []]);
  }
  await square(page, [8, 12]).click();
  await myTurn(page);
  assert.equal((await moves(page)).length, 2);
  await press(page, "Undo");
  assert.deepEqual([await queen(page), await moves(page)], [[8, 13], []]);
});

pageTest("a new game cancels the reply that was on its way", ["queen"], async (page) => {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await square(page, (await marked(page, "legal")).at(-1)).click();
  assert.equal(await status(page), "Computer’s move…");
  await press(page, "New game");
  await page.clock.runFor(5000);
  assert.deepEqual([await status(page), await moves(page)], ["Your move", []]);
});

pageTest("the easy computer throws away won games", ["queen"], async (page) => {
  await choose(page, "Opponent", "Easy computer");
  await choose(page, "You move", "Second");
  const sound = new Set();
  for (let game = 0; game < 12; game++) {
    await myTurn(page);
    sound.add(isPink(1, await queen(page)));
    await press(page, "New game");
  }
  assert.deepEqual(sound, new Set([true, false]));
});

pageTest("two people play by keyboard alone", ["queen", "--size", "5"], async (page) => {
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab Tab Tab Tab End");
  await type("Shift+Tab Shift+Tab Enter Home PageDown ArrowRight ArrowUp ArrowUp Enter");
  assert.deepEqual([await queen(page), await status(page)], [[1, 2], "Player 1 to move"]);
  await type("ArrowDown Space ArrowLeft ArrowLeft ArrowDown Enter");
  assert.deepEqual(await moves(page), ["(1, 2) → (1, 1)", "(1, 1) → (0, 0)"]);
  assert.equal(await status(page), "Player 2 wins!");
});

pageTest("other rules are built in: a knight's move, and misère", ["queen", "maharaja+misere"], async (page) => {
  await place(page, [1, 2]);
  await square(page, [0, 0]).click();
  assert.deepEqual([await moves(page), await status(page)], [["(1, 2) → (0, 0)"], "Computer wins!"]);
});
