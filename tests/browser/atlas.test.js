// The pages of `mexlab atlas`, opened from the disk with the network off.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { launch, mexlab, scratch } from "./support.js";

const AWKWARD = `<img src=x onerror="document.title='run'">{{rows}}</td></script>&amp; بازی`;
const PHONE = { width: 360, height: 740 };

function atlasTest(name, sweeps, body, viewport) {
  test(name, async (t) => {
    const cwd = scratch(t);
    const run = (...args) => execFileSync(mexlab, args, { cwd, stdio: "pipe" });
    writeFileSync(join(cwd, "list.txt"), ["wythoff+end(x+y<=1)", "chopsticks", "piles:3+nim", AWKWARD].join("\n"));
    const logs = sweeps.map((args, number) => {
      run("sweep", ...args, "--seconds", "120", "--log", `${number}.jsonl`);
      return `${number}.jsonl`;
    });
    run("atlas", ...logs);
    const browser = await launch();
    t.after(() => browser.close());
    const page = await browser.newPage({ offline: true, viewport });
    const faults = [];
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || faults.push(request.url()));
    await page.goto(pathToFileURL(join(cwd, "atlas/index.html")).href);
    await body(page);
    assert.deepEqual(faults, []);
  });
}

const column = (page, number) => page.locator(`tbody td:nth-child(${number})`).allTextContents();
const fits = (page) => page.evaluate(() => document.documentElement.scrollWidth <= window.innerWidth);
const picturesShow = (page) =>
  page.waitForFunction(() => document.images.length > 0 && [...document.images].every((image) => image.naturalWidth > 0));

atlasTest("the table sorts and filters", [["subtract:{a}", "--for", "a=0..11"]], async (page) => {
  assert.ok(await picturesShow(page));
  await page.getByRole("button", { name: "a", exact: true }).click();
  await page.locator("th").first().click();
  assert.deepEqual((await column(page, 1)).slice(0, 3), ["11", "10", "9"]);
  await page.getByRole("button", { name: "rules" }).click();
  assert.deepEqual((await column(page, 2)).slice(-2), ["subtract:10", "subtract:11"]);

  await page.getByLabel("Kind").selectOption("refused");
  assert.deepEqual(await column(page, 1), ["0"]);
  await page.getByLabel("Kind").selectOption("");
  await page.getByLabel("Verdict").selectOption("proved");
  await page.getByLabel("Search").fill("SUBTRACT:1");
  assert.deepEqual(await column(page, 1), ["1", "10", "11"]);
  assert.equal(await page.locator("output").textContent(), "3 of 12 match");
});

atlasTest("a long table shows in steps", [["subtract:{a}", "--for", "a=-600..1"]], async (page) => {
  assert.equal((await column(page, 1)).length, 500);
  await page.getByRole("button", { name: "Show more" }).click();
  assert.equal((await column(page, 1)).length, 602);
});

atlasTest(
  "on a phone each game has its board, its theorem and a command that runs",
  [["--file", "list.txt"], ["subtract:1,{b}", "--for", "b=2..9", "--shard", "1/2"]],
  async (page) => {
    assert.ok((await fits(page)) && (await picturesShow(page)));
    assert.match(await page.locator(".gap").textContent(), /Missing shards: 2\/2/);
    const expected = [/accepts exactly the P-positions/, /loss in 26 plies/, /binary digits/];
    for (const [row, theorem] of expected.entries()) {
      await page.locator("tbody tr").nth(row).getByRole("link").first().click();
      await page.waitForURL(/games/);
      assert.ok((await fits(page)) && (await picturesShow(page)));
      assert.match(await page.locator("main").textContent(), theorem);
      const env = { PATH: `${dirname(mexlab)}:${process.env.PATH}` };
      const printed = execFileSync("bash", ["-c", await page.locator("pre").textContent()], { env, encoding: "utf8" });
      assert.match(printed, /Proved|loss +26/);
      await page.getByRole("link", { name: "Back to the atlas" }).click();
      await page.waitForURL(/index/);
    }

    await page.getByRole("link", { name: AWKWARD }).click();
    await page.waitForURL(/games/);
    assert.equal(await page.locator("h1").textContent(), AWKWARD);
    assert.equal(await page.title(), AWKWARD);
    assert.ok(await fits(page));
  },
  PHONE,
);

const LEAPS = [["leap:1,0+leap:0,1+leap:{p},{q}{play}", "--for", "p=1..3", "q=1..3", "play=,+misere"]];
const rulesOf = (p, q, play = "") => `leap:1,0+leap:0,1+leap:${p},${q}${play}`;

atlasTest("a cell of the map names its game and opens it", LEAPS, async (page) => {
  const cell = (...values) => page.locator(".map a").filter({ hasText: `${rulesOf(...values)}:` });
  assert.equal(await page.locator(".map a").count(), 18);
  const [corner, right, above, other] = await Promise.all(
    [[1, 1], [2, 1], [1, 2], [1, 1, "+misere"]].map((values) => cell(...values).boundingBox()),
  );
  assert.ok(Math.abs(right.x - corner.x - corner.width) < 1 && right.y === corner.y);
  assert.ok(Math.abs(corner.y - above.y - corner.height) < 1 && above.x === corner.x);
  assert.ok(other.x > corner.x + 3 * corner.width);
  await cell(2, 3).hover();
  assert.match(await page.locator(".pointed").textContent(), /leap:2,3: periodic/);
  await cell(2, 3).click();
  await page.waitForURL(/games/);
  assert.equal(await page.locator("h1").textContent(), rulesOf(2, 3));
});

atlasTest("parameters can be picked, and the address keeps the filter and the order", LEAPS, async (page) => {
  await page.getByLabel("Search").fill("p=2 misere");
  assert.deepEqual(await column(page, 1), ["2", "2", "2"]);
  // Other games have this one as their same_as.
  await page.getByLabel("Search").fill("leap:1,1");
  assert.equal((await column(page, 1)).length, 2);
  await page.getByLabel("Search").fill("");
  await page.getByRole("combobox", { name: "p", exact: true }).selectOption("3");
  await page.getByRole("combobox", { name: "play" }).selectOption("(none)");
  for (let click = 0; click < 2; click++) await page.getByRole("button", { name: "q", exact: true }).click();
  const expected = [3, 2, 1].map((q) => rulesOf(3, q));
  const returns = [() => page.goBack(), () => page.getByRole("link", { name: "Back to the atlas" }).click()];
  for (const comeBack of returns) {
    assert.deepEqual(await column(page, 4), expected);
    await page.locator("tbody a").first().click();
    await page.waitForURL(/games/);
    await comeBack();
    await page.locator("output", { hasText: "3 of 18" }).waitFor();
  }
  await page.reload();
  assert.deepEqual(await column(page, 4), expected);
});

atlasTest("a game's page gives its data and a certificate that verifies", [["--file", "list.txt"]], async (page) => {
  await page.locator("tbody a").first().click();
  await page.waitForURL(/games/);
  const saved = async (name) => {
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name }).click();
    return (await download).path();
  };
  // After the three terminal squares, (2, 4) is the first with no move to any of them.
  assert.match(readFileSync(await saved("Its data"), "utf8"), /^x,y\n0,0\n0,1\n1,0\n2,4\n/);
  assert.match(execFileSync(mexlab, ["verify", await saved("Its certificate")], { encoding: "utf8" }), /Proved/);
});
