// Plays two boards in real JupyterLab. This needs the kernel, so it runs apart from `npm test`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, marked, mexlab, moves, myTurn, press, square, status } from "./support.js";

/** Long enough for `mexlab lab` to build the kernel first. */
const SET_UP = 30 * 60_000;
const CELLS = [
  `play::queen(&Queen::wythoff(2)?, 10)?.title("Costs $1 or $2 <b>")`,
  `play::queen(&CustomQueen::new("hop", |from, step| step.i + step.j == 1 + from.x % 2), 6)?`,
];

const root = mkdtempSync(join(tmpdir(), "mexlab-lab-"));
const folder = join(root, "notebooks");
const token = randomUUID();
let server, address, browser, page;

const board = (at) => page.locator(".mexlab-play iframe").nth(at).contentFrame();

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

async function startLab() {
  const port = await freePort();
  // The developer's own theme, open tabs and kernels stay out of it.
  const places = ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"];
  const env = { ...process.env, JUPYTER_TOKEN: token };
  for (const name of places) env[name] = join(root, name);
  server = spawn(mexlab, ["lab", folder, "--no-browser", "--port", String(port)], { env });
  address = `http://127.0.0.1:${port}`;
  let log = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (text) => (log += text));
  while (!log.includes(address)) {
    assert.equal(server.exitCode ?? server.signalCode, null, log);
    await sleep(250);
  }
}

async function open(name) {
  page = await browser.newPage({ viewport: { width: 1400, height: 1000 }, reducedMotion: "reduce" });
  page.setDefaultTimeout(60_000);
  await page.goto(`${address}/lab/workspaces/${name}/tree/${name}.ipynb?token=${token}`);
  await page.locator(".jp-Notebook .jp-Cell").first().waitFor();
}

async function menu(...labels) {
  await page.locator(".lm-MenuBar").getByText(labels[0], { exact: true }).click();
  for (const label of labels.slice(1)) await page.locator(".lm-Menu").getByText(label, { exact: true }).click();
}

before(
  async () => {
    const blank = { cell_type: "code", metadata: {}, outputs: [], execution_count: null };
    const notebook = {
      // With new ids, the trust given in an earlier run does not cover this notebook.
      cells: CELLS.map((source) => ({ ...blank, id: randomUUID(), source })),
      metadata: { kernelspec: { name: "mexlab", display_name: "mexlab", language: "rust" } },
      nbformat: 4,
      nbformat_minor: 5,
    };
    mkdirSync(folder);
    writeFileSync(join(folder, "boards.ipynb"), JSON.stringify(notebook));
    await startLab();
    browser = await launch();
    await open("boards");
    await page.locator("#jp-main-statusbar").getByText("| Idle").waitFor({ timeout: SET_UP });
    await menu("Run", "Run All Cells");
    await page.locator(".jp-InputPrompt", { hasText: "*" }).first().waitFor({ state: "hidden", timeout: SET_UP });
    await page.locator(".mexlab-play iframe").nth(1).waitFor();
  },
  { timeout: SET_UP },
);

after(async () => {
  await browser?.close();
  if (server?.kill()) await once(server, "exit");
  rmSync(root, { recursive: true });
});

test("a board replaces its picture, and its frame fits it", async () => {
  assert.equal(await board(0).locator("h1").textContent(), "Costs $1 or $2 <b>");
  assert.equal(await page.locator(".mexlab-still:visible").count(), 0);
  await page.waitForFunction(() => {
    const frame = document.querySelector(".mexlab-play iframe");
    return Math.abs(frame.offsetHeight - frame.contentDocument.body.offsetHeight) <= 1;
  });
});

test("keys play one board, and reach neither Jupyter nor the other board", async () => {
  const [[x, y]] = await marked(board(0), "occupied");
  await square(board(0), [x, y]).click();
  // To Jupyter these would add two cells, delete one and change the selection.
  for (const key of "a b d d ArrowDown Enter".split(" ")) await page.keyboard.press(key);
  await myTurn(board(0));
  assert.equal((await moves(board(0)))[0], `(${x}, ${y}) → (${x}, ${y - 1})`);
  assert.deepEqual(await moves(board(1)), []);
  assert.deepEqual(await page.locator(".jp-Notebook .jp-Cell .cm-content").allTextContents(), CELLS);
});

test("a closure's game is played to the end in the second board", async () => {
  const earlier = await moves(board(0));
  while (await myTurn(board(1))) {
    const [[x, y]] = await marked(board(1), "occupied");
    const distances = (await marked(board(1), "legal")).map((to) => x - to[0] + y - to[1]);
    assert.deepEqual(new Set(distances), new Set([1 + (x % 2)]));
    await press(board(1), "Hint");
    await square(board(1), (await marked(board(1), "hinted"))[0]).click();
  }
  assert.equal(await status(board(1)), "You win!");
  assert.deepEqual(await moves(board(0)), earlier);
});

test("the boards follow Jupyter's theme", async () => {
  assert.equal(await board(0).locator("html").getAttribute("data-theme"), "light");
  await menu("Settings", "Theme", "JupyterLab Dark");
  for (const at of [0, 1]) await board(at).locator("html[data-theme=dark]").waitFor({ state: "attached" });
});

test("an untrusted notebook shows a picture, and the board once it is trusted", async () => {
  const isSave = (reply) => reply.request().method() === "PUT" && reply.url().includes("contents/boards.ipynb");
  const saved = page.waitForResponse(isSave);
  await menu("File", "Save Notebook");
  await saved;
  // Any change voids the signature that saving gave the notebook.
  const notebook = JSON.parse(readFileSync(join(folder, "boards.ipynb"), "utf8"));
  notebook.cells.pop();
  writeFileSync(join(folder, "mailed.ipynb"), JSON.stringify(notebook));
  await open("mailed");
  await page.getByText("Trust Notebook").waitFor();
  const picture = page.getByRole("img", { name: "a playable page for wythoff:a=2" });
  await picture.evaluate((image) => image.decode());
  assert.equal(await page.locator(".jp-Notebook iframe").count(), 0);

  await menu("View", "Activate Command Palette");
  await page.keyboard.type("Trust Notebook");
  await page.locator(".lm-CommandPalette-item", { hasText: "Trust Notebook" }).click();
  await page.locator(".jp-Dialog .jp-mod-accept").click();
  await board(0).getByText("Your move").waitFor();
});
