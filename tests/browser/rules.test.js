// The pages say their rules, and play conditions, terminal squares, a pass and forbidding.

import assert from "node:assert/strict";
import { choose, marked, moves, myTurn, note, pageTest, place, press, queen, reach, rule } from "./support.js";
import { PHONE, square, squaresUpTo, startPiles, status } from "./support.js";

const BOARD = squaresUpTo([9, 9]);
const game = (page, rules) => [page, rules, "--size", "10"];

/** The losing squares by the definition: those with fewer than `needed` moves to losing squares. */
function losing(options, { needed = 1, canEscape = () => false } = {}) {
  const found = new Set();
  for (const from of BOARD) {
    const good = options(from).filter((to) => found.has(String(to)));
    if (good.length < needed && !canEscape(from)) found.add(String(from));
  }
  return BOARD.filter((at) => found.has(String(at)));
}

const queenMoves = (from) => reach(1, from);
const includes = (squares, at) => squares.map(String).includes(String(at));
const available = async (page, name) => page.getByRole("button", { name, exact: true }).isEnabled();

for (const [args, words] of [
  [["queen", "maharaja"], /left or down.*diagonally.*exactly 1 left and 2 down.*exactly 2 left and 1 down.*home wins/],
  [["piles", "maharaja"], /one pile.*equally many.*exactly 1 red and 2 blue.*last counter wins/],
  [["queen", "gdwn:p=1,q=2+misere"], /any multiple of 1 left and 2 down.*home loses/],
  [["piles", "st:s=2,t=3"], /larger amount is less than 2 times the smaller plus 3/],
  [["queen", "nim+move(i=j and i%2=0)"], /i left and j down if i is j and i is a multiple of 2.*stands on \(x, y\)/],
  [["queen", "wythoff+end(x+y<=2)"], /over when x \+ y is at most 2.*last move wins/],
  [["piles", "wythoff+pass"], /Once in the game, one of the players may pass/],
  [["queen", "wythoff+block:k=3(i=j)"], /may forbid up to 2 moves in which i is j/],
]) {
  pageTest(`${args.join(" ")} is told in words`, args, async (page) => {
    assert.match(await rule(page), words);
    assert.doesNotMatch(await rule(page), /as the rules|[:=]/);
  });
}

for (const kind of ["queen", "piles"]) {
  pageTest(`the diagram of ${kind} shows the moves of the chosen rules`, [kind, "maharaja"], async (page) => {
    const centres = (dots) => dots.map((dot) => [dot.cx.baseVal.value - 0.5, 6.5 - dot.cy.baseVal.value]);
    const dots = async () => (await page.locator("#diagram circle").evaluateAll(centres)).sort();
    assert.deepEqual(await dots(), [...reach(1, [6, 6]), [4, 5], [5, 4]].sort());
    await choose(page, "Rules", "a = 3 (5 diagonals)");
    assert.deepEqual(await dots(), reach(3, [6, 6]).sort());
    assert.match(await rule(page), /differ by less than 3/);
  });
}

pageTest("an illegal take names takes that are allowed", ["piles", "maharaja"], async (page) => {
  await startPiles(page, 9, 9);
  await page.getByLabel("Take from red").fill("1");
  await page.getByLabel("Take from blue").fill("3");
  assert.match(await note(page), /cannot take 1 red and 3 blue\. You could .*take 1 red and 2 blue/);
});

pageTest("the text of Chopsticks follows its switches", ["chopsticks"], async (page) => {
  assert.match(await rule(page), /dies when it gets 5 fingers or more.*transfer/);
  await choose(page, "Transfers", "Never");
  assert.doesNotMatch(await rule(page), /transfer|draw/);
  await choose(page, "A hand dies", "Above 5");
  assert.match(await rule(page), /dies when it gets more than 5/);
  await choose(page, "Transfers", "Always");
  await choose(page, "Addition", "Modulo 5");
  assert.match(await rule(page), /4 \+ 4 makes 3\. It dies at exactly 5.*comes up again.*draw/);
  await page.getByLabel("Reveal").check();
  assert.doesNotMatch(await page.locator("main").textContent(), /\bpl(y|ies)\b/);
});

pageTest("the text of Chopsticks follows the number of hands", ["chopsticks", "--hands", "1"], async (page) => {
  assert.match(await rule(page), /^Tap the opponent’s hand with yours/);
  assert.doesNotMatch(await rule(page), /transfer|hands/);
});

for (const [rules, options] of [
  ["wythoff+end(x+y<=2)", ([x, y]) => (x + y <= 2 ? [] : queenMoves([x, y]))],
  ["wythoff+only(i=j or x>=y)", ([x, y]) => queenMoves([x, y]).filter((to) => x >= y || x - to[0] === y - to[1])],
]) {
  pageTest(`${rules} is played to a marked square, with no house`, game("queen", rules), async (page) => {
    const [pink, ends] = [losing(options), BOARD.filter((at) => options(at).length === 0)];
    await page.getByLabel("Reveal").check();
    assert.deepEqual([await marked(page, "pink"), await marked(page, "terminal")], [pink, ends]);
    assert.equal(await page.locator("[role=gridcell] svg").isVisible(), false);
    await choose(page, "You move", "Second");
    while (await myTurn(page)) {
      const from = await queen(page);
      assert.ok(includes(pink, from), `the computer left ${from}`);
      assert.deepEqual(await marked(page, "legal"), options(from));
      await square(page, options(from).at(-1)).click();
    }
    assert.equal(await status(page), "Computer wins!");
    assert.match(await note(page), /No move is left/);
  });
}

const AFTER_PASS = losing(queenMoves);
const BEFORE_PASS = losing(queenMoves, { canEscape: (at) => at[0] + at[1] > 0 && includes(AFTER_PASS, at) });

pageTest("the one pass changes the colours, and Undo gives it back", game("queen", "wythoff+pass"), async (page) => {
  await choose(page, "Opponent", "Another person");
  await page.getByLabel("Reveal").check();
  assert.deepEqual(await marked(page, "pink"), BEFORE_PASS);
  await press(page, "Pass");
  assert.deepEqual([await marked(page, "pink"), await available(page, "Pass")], [AFTER_PASS, false]);
  assert.deepEqual([await moves(page), await status(page)], [["pass"], "Player 2 to move"]);
  await press(page, "Undo");
  assert.deepEqual([await marked(page, "pink"), await available(page, "Pass")], [BEFORE_PASS, true]);
});

pageTest("the computer passes where only that wins, and loses to a pass", game("piles", "wythoff+pass"), async (page) => {
  await startPiles(page, 1, 2);
  await press(page, "Hint");
  assert.match(await note(page), /Hint: pass\. It wins/);
  await press(page, "Pass");
  await myTurn(page);
  await press(page, "Hint");
  await page.locator("#take").click();
  assert.equal(await status(page), "You win!");
  await choose(page, "You move", "Second");
  await myTurn(page);
  assert.deepEqual(await moves(page), ["pass"]);
});

for (const needed of [2, 3]) {
  const [rules, pink] = [`wythoff+block:k=${needed}`, losing(queenMoves, { needed })];

  pageTest(`${rules}: the computer forbids every good move and wins`, game("queen", rules), async (page) => {
    await page.getByLabel("Reveal").check();
    assert.deepEqual(await marked(page, "pink"), pink);
    await place(page, pink.at(-1));
    while (await myTurn(page)) {
      const legal = await marked(page, "legal");
      if ((await status(page)) === "You forbid") {
        await square(page, legal.find((at) => includes(pink, at))).click();
        await press(page, "Done");
        continue;
      }
      const [from, forbidden] = [await queen(page), await marked(page, "forbidden")];
      assert.deepEqual([...legal, ...forbidden].sort(), queenMoves(from));
      assert.ok(forbidden.length < needed && !legal.some((at) => includes(pink, at)), `a good move is left at ${from}`);
      await square(page, forbidden[0]).click();
      assert.match(await note(page), /is forbidden/);
      await square(page, legal.at(-1)).click();
    }
    assert.equal(await status(page), "Computer wins!");
  });

  pageTest(`${rules}: hints on moving and forbidding beat the computer`, game("queen", rules), async (page) => {
    while (await myTurn(page)) {
      await press(page, "Hint");
      if ((await status(page)) === "You forbid") await press(page, "Done");
      else await square(page, (await marked(page, "hinted"))[0]).click();
    }
    assert.equal(await status(page), "You win!");
  });
}

pageTest("only the named moves can be forbidden, on the piles too", game("piles", "wythoff+block:k=2(i=j)"), async (page) => {
  await choose(page, "Opponent", "Another person");
  await startPiles(page, 2, 2);
  assert.equal(await status(page), "Player 2 forbids");
  await page.getByLabel("Take from red").fill("2");
  assert.match(await note(page), /cannot forbid that/);
  await page.getByLabel("Take from blue").fill("2");
  await press(page, "Forbid 2 red and 2 blue");
  await press(page, "Done");
  await page.getByLabel("Take from red").fill("2");
  await page.getByLabel("Take from blue").fill("2");
  assert.deepEqual([await status(page), await moves(page)], ["Player 1 to move", ["forbid taking 2 red and 2 blue"]]);
  assert.match(await note(page), /forbidden in this turn/);
  await press(page, "Undo");
  assert.deepEqual([await status(page), await moves(page)], ["Player 2 forbids", []]);
});

pageTest("Done forbids the take that is typed, and no other", game("piles", "wythoff+block:k=2(i=j)"), async (page) => {
  await choose(page, "Opponent", "Another person");
  await startPiles(page, 2, 2);
  await page.getByLabel("Take from red").fill("2");
  await press(page, "Done");
  assert.equal(await status(page), "Player 2 forbids");
  assert.match(await note(page), /cannot forbid that/);
  await page.getByLabel("Take from blue").fill("2");
  await press(page, "Done");
  assert.deepEqual(await moves(page), ["forbid taking 2 red and 2 blue"]);

  await press(page, "Undo");
  for (const colour of ["red", "blue"]) await page.getByLabel(`Take from ${colour}`).fill("2");
  await press(page, "Allow 2 red and 2 blue");
  await press(page, "Done");
  assert.deepEqual(await moves(page), ["forbid nothing"]);
});

pageTest(
  "Done forbids the move that a tap has aimed at",
  ["queen", "wythoff+block:k=2", "--size", "40"],
  async (page) => {
    await choose(page, "Opponent", "Another person");
    // By now the computer may have forbidden a move.
    await press(page, "New game");
    const [x, y] = await queen(page);
    await square(page, [x, 0]).tap();
    const aimed = (await page.locator(".aim .ready").textContent()).replace("Choose ", "");
    await press(page, "Done");
    assert.deepEqual(await moves(page), [`forbid (${x}, ${y}) → ${aimed}`]);
  },
  PHONE,
);

pageTest("the computer's take stays in view beside what it forbids", game("piles", "wythoff+block:k=2"), async (page) => {
  await myTurn(page);
  await press(page, "Hint");
  await page.locator("#take").click();
  assert.equal(await status(page), "You forbid");
  await press(page, "One red more");
  await page.locator("#take").click();
  assert.equal(await note(page), "Press “Done” to forbid taking 1 red.");
  await press(page, "Done");
  await myTurn(page);
  assert.match(await note(page), /^Computer: take \d.*, and forbid taking \d/);
});

pageTest("Reveal says whether the winning moves can be forbidden", game("piles", "wythoff+block:k=2"), async (page) => {
  await choose(page, "Opponent", "Another person");
  await page.getByLabel("Reveal").check();
  // From (0, 1) the one move leads to (0, 0), and from (0, 2) the two lead to (0, 0) and (0, 1).
  await startPiles(page, 0, 1);
  assert.match(await page.locator("#verdict").textContent(), /is pink.*The opponent can forbid it\./);
  await startPiles(page, 0, 2);
  assert.match(await page.locator("#verdict").textContent(), /is purple.*cannot forbid them all/);
});

pageTest("an illegal take is answered with the rule, however long", game("piles", "maharaja"), async (page) => {
  await startPiles(page, 6, 9);
  await page.getByLabel("Take from red").fill("1");
  await page.getByLabel("Take from blue").fill("3");
  assert.match(await note(page), /cannot take 1 red and 3 blue.*exactly 1 red and 2 blue/);
});

pageTest("a hint to pass rings no square", game("piles", "wythoff+pass"), async (page) => {
  await startPiles(page, 1, 2);
  await press(page, "Hint");
  assert.match(await note(page), /Hint: pass/);
  assert.deepEqual(await marked(page, "hinted"), []);
});

for (const rules of ["wythoff", "wythoff:a=2", "maharaja"]) {
  pageTest(`${rules} of size 3 starts on a square that can be won`, ["queen", rules, "--size", "3"], async (page) => {
    await page.getByLabel("Reveal").check();
    assert.match(await page.locator("#forecast").textContent(), /You win/);
  });
}
