// The site in content/, as a reader meets it.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, assertNoSidewaysScroll, Board, DESK, open, PHONE, publishFolder, ROOT } from "./support.js";

const url = await publishFolder(ROOT);
const PAGES = readdirSync(join(ROOT, "content"))
  .filter((name) => name.endsWith(".md") && name !== "index.md")
  .map((name) => name.replace(".md", "/"));
const LIVE = 'figure[data-tabiya]:not([data-tabiya="diagram"]):visible';
const CONTROLS = "main :is(button, input, select):visible";
/** Reduced motion also keeps the stage flat and the opening game still. */
const STILL = { reducedMotion: "reduce" };

async function wakeAll(page) {
  for (const figure of await page.locator(LIVE).all()) {
    await figure.evaluate((element) => element.scrollIntoView({ block: "center" }));
    await new Board(figure).has("[data-ready]");
  }
}

function watchLayoutShifts() {
  window.shifts = [];
  const note = ({ value, sources }) =>
    window.shifts.push({ value, at: sources.map(({ node }) => node?.outerHTML?.slice(0, 80)) });
  new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type: "layout-shift", buffered: true });
}

for (const [name, device] of Object.entries({ phone: PHONE, desk: DESK })) {
  test(`the article wakes board by board on a ${name}, with no layout shift or axe violation`, async (t) => {
    const page = await open(t, url, { ...device, ...STILL, prepare: (page) => page.addInitScript(watchLayoutShifts) });
    await Board.at(page);
    assert.ok((await page.locator("figure[data-ready]").count()) < 6, "far boards should still be asleep");
    const height = await page.evaluate(() => document.documentElement.scrollHeight);
    await wakeAll(page);
    assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
    const shifts = await page.evaluate(() => window.shifts);
    assert.ok(shifts.reduce((sum, { value }) => sum + value, 0) < 0.005, JSON.stringify(shifts));
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await assertAccessible(page);
  });
}

test("the companion pages fit a phone and have no axe violation", async (t) => {
  const page = await open(t, url, { ...PHONE, ...STILL });
  for (const [index, path] of [...PAGES, "fide/"].entries()) {
    await page.emulateMedia({ colorScheme: index % 2 ? "dark" : "light" });
    await page.goto(url + path);
    await wakeAll(page);
    await assertNoSidewaysScroll(page);
    await assertAccessible(page);
  }
});

const WITHOUT_WIDGET = {
  "scripts off": { javaScriptEnabled: false },
  "no WASM": { expectsErrors: true, prepare: (page) => page.route("**/*.wasm", (route) => route.abort()) },
  "no script file": { expectsErrors: true, prepare: (page) => page.route("**/tabiya.js*", (route) => route.abort()) },
};
for (const [name, options] of Object.entries(WITHOUT_WIDGET)) {
  test(`with ${name}, every board and solution is there and no control is`, async (t) => {
    const page = await open(t, url, { ...STILL, ...options });
    await page.locator("html:not(.js)").waitFor();
    assert.equal(await page.locator("figure > .board > svg:visible").count(), await page.locator("figure").count());
    assert.equal(await page.locator(CONTROLS).count(), 0);
    const puzzles = page.locator('[data-tabiya="puzzle"]');
    assert.ok((await puzzles.count()) >= 50);
    assert.equal(await page.locator("details.solution:visible").count(), await puzzles.count());
    await puzzles.first().getByText("Solution").click();
    assert.match(await puzzles.first().locator(".moves").innerText(), /^1\. \S+#/);
  });
}

test("each thing to try leads to a live board on the stage", async (t) => {
  const page = await open(t, url, STILL);
  const links = await page.locator("#things-to-try ~ ul").first().locator('a[href^="#"]').all();
  assert.ok(links.length >= 8);
  for (const link of links) {
    const id = await link.getAttribute("href");
    await link.click();
    await page.locator(`:is(${id}, ${id} figure)[data-ready][data-active]`).waitFor();
  }
});

/** Gives the page `shown()`, the block on the stage, and `blockFor(part)`, the one that the manual promises. */
function learnStage() {
  const BLOCK = ".set, figure";
  const frame = () => new Promise(requestAnimationFrame);
  const nameOf = (block) => block.id || block.querySelector("figcaption").textContent;
  window.settle = () => frame().then(frame);
  window.shown = async () => {
    await window.settle();
    return nameOf(document.querySelector("[data-active]").closest("article > *"));
  };
  window.blockFor = (part) => {
    const parts = [...part.parentElement.children];
    const [before, after] = [parts.slice(0, parts.indexOf(part) + 1).reverse(), parts.slice(parts.indexOf(part))];
    const opener = before.find((found) => found.matches(`${BLOCK}, h1, h2, h3`));
    const closers = opener.matches("h2") ? "h2" : "h2, h3";
    const next = after.find((found) => found.matches(BLOCK) || (found !== part && found.matches(closers)));
    return nameOf(next?.matches(BLOCK) ? next : before.find((found) => found.matches(BLOCK)));
  };
}
/** Reloads and resizes are slow, so they visit every twelfth section. `SECTION_STRIDE=1` visits them all. */
const STRIDE = Number(process.env.SECTION_STRIDE ?? 12);
const ON_STAGE = { ...STILL, prepare: (page) => page.addInitScript(learnStage) };
const centre = (part) => part.evaluate((found) => found.scrollIntoView({ block: "center" }));
const shown = (page) => page.evaluate(() => window.shown());
const blockFor = (part) => part.evaluate((found) => window.blockFor(found));

test("every paragraph of the article has its own board on the stage", async (t) => {
  const page = await open(t, url, ON_STAGE);
  await Board.at(page);
  const seen = await page.locator("article > *").evaluateAll(async (parts) => {
    const rows = [];
    for (const part of parts.filter((found) => found.checkVisibility())) {
      const { top, height } = part.getBoundingClientRect();
      scrollBy(0, top + height / 2 - 416);
      rows.push({ text: part.textContent.slice(0, 60), shown: await window.shown(), wanted: window.blockFor(part) });
    }
    return rows;
  });
  assert.ok(seen.length > 200);
  assert.deepEqual(
    seen.filter((row) => row.shown !== row.wanted),
    [],
  );
  for (const [text, board] of [
    ["You need not understand", /^opera$/],
    ["Each kind of piece moves", /^try-rook$/],
    ["The pawn moves straight ahead", /^try-pawn$/],
    ["With the queen on b7 instead", /^Checkmate/],
    ["Programmers call this count", /^count-games$/],
    ["There are plenty to find", /^tour$/],
    ["The patient method", /^queens-puzzle$/],
  ]) {
    assert.match(seen.find((row) => row.text.startsWith(text)).shown, board);
  }
});

test("a link to any section shows its board, and a reload shows the board for where the reader is", async (t) => {
  const page = await open(t, `${url}#stalemate`, ON_STAGE);
  const reload = async () => {
    await page.reload();
    await page.locator("[data-active]").waitFor();
  };
  await page.locator("#stalemate-corner[data-active]").waitFor();
  for (const [index, heading] of (await page.locator("article > :is(h2, h3)").all()).entries()) {
    const id = await heading.getAttribute("id");
    await page.goto(`${url}#${id}`);
    assert.equal(await shown(page), await blockFor(heading), id);
    if (index % STRIDE) continue;
    await reload();
    assert.equal(await shown(page), await blockFor(heading), `${id}, reloaded`);
  }
  await page.goto(`${url}#try-knight`);
  await centre(page.getByText("The pawn moves straight ahead"));
  assert.equal(await shown(page), "try-pawn");
  await reload();
  assert.equal(await shown(page), "try-pawn");
});

test("a set on the stage shows one card even before it wakes, so that a link lands where it should", async (t) => {
  const page = await open(t, url, STILL);
  await page.locator("#mate-in-one[data-ready]").waitFor();
  await page.locator("#mate-in-one").evaluate((set) => set.removeAttribute("data-ready"));
  assert.equal(await page.locator("#mate-in-one figure:visible").count(), 1);
});

test("a resize across 1000 px keeps the reader's paragraph and its board", async (t) => {
  const page = await open(t, url, ON_STAGE);
  await Board.at(page);
  const resize = async (width) => {
    await page.evaluate(() => window.settle());
    await page.setViewportSize({ width, height: 768 });
    await page.locator(width < 1000 ? ".stage:not([data-wide])" : ".stage[data-wide]").waitFor({ state: "attached" });
  };
  for (const [index, paragraph] of (await page.locator("article > :is(h2, h3) + p").all()).entries()) {
    if (index % STRIDE) continue;
    await centre(paragraph);
    for (const width of [900, 1366]) {
      await resize(width);
      const { y, height } = await paragraph.boundingBox();
      assert.ok(
        Math.abs(y + height / 2 - (width < 1000 ? 384 : 416)) < 8,
        `section ${index} is at ${y} in ${width} px`,
      );
    }
    assert.equal(await shown(page), await blockFor(paragraph));
  }
});

test("every puzzle can be solved by following its answers", async (t) => {
  const page = await open(t, `${url}puzzles/`, STILL);
  for (const id of ["#mates-in-one", "#mates-in-two"]) {
    const set = page.locator(`${id}[data-ready]`);
    await set.waitFor();
    for (let left = await set.locator("figure").count(); left > 0; left--) {
      const board = await Board.at(page, `${id} figure[data-chosen]`);
      const line = await board.figure
        .locator(".moves > [data-move]")
        .evaluateAll((moves) => moves.map((move) => move.dataset.move));
      await board.type(...line.filter((_, ply) => ply % 2 === 0));
      await board.has("[data-solved]");
      await set.getByRole("button", { name: "Next puzzle" }).click();
    }
  }
});

test("every library game ends as stated", async (t) => {
  const page = await open(t, `${url}games/`, STILL);
  await Board.at(page);
  const endings = [];
  for (let index = 0; index < (await page.locator("#library figure").count()); index++) {
    await page.locator("#library .picker select").selectOption({ index });
    const board = await Board.at(page, "figure[data-chosen]");
    await board.press("Last");
    endings.push(
      `${await board.status.locator("b").textContent()} ${await board.figure.locator(".moves > b").textContent()}`,
    );
  }
  assert.deepEqual(
    endings.map((ending) => ending.replace(/[!?]/g, "")),
    [
      "17. Rd8# 1–0",
      "11. Bd8# 1–0",
      "20... Nde2# 0–1",
      "2... Qh4# 0–1",
      "4. Qxf7# 1–0",
      "23. Be7# 1–0",
      "24. Bxe7# 1–0",
      "19. c4 1–0",
    ],
  );
});

// A browser mends an unclosed element without a word, and then the styles miss what it swallowed.
test("every page closes the elements that it opens", async () => {
  const sources = readdirSync(join(ROOT, "content"), { recursive: true }).filter((name) => name.endsWith(".md"));
  const paths = sources.map((name) => name.replace(/(index)?\.md$/, (_, index) => (index ? "" : "/")));
  for (const path of [...paths, "book/", "progress/", "marks/", "search/", "fide/"]) {
    const response = await fetch(url + path);
    assert.ok(response.ok, path);
    const html = await response.text();
    for (const name of ["div", "p", "span", "figure", "details", "section", "nav", "li", "a", "button"]) {
      const count = (pattern) => html.split(new RegExp(pattern)).length;
      assert.equal(count(`</${name}>`), count(`<${name}[\\s>]`), `${name} in /${path}`);
    }
  }
});
