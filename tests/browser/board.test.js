import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, Board, block, DESK, open, PHONE, publish } from "./support.js";

const explore = (id, fen, ...more) => block("explore", `id: ${id}`, `fen: ${fen}`, ...more);

const REFUSALS = [
  ["start", "f1", "b5", "blocked by the pawn on e2 and cannot jump (FIDE 3.5)"],
  ["start", "g1", "g3", "leaps two squares one way and one to the side (FIDE 3.6)"],
  ["4k3/8/8/b7/8/2N5/8/4K3 w", "c3", "d5", "knight on c3 is pinned"],
  ["4r1k1/8/8/8/8/8/P7/4K3 w", "a2", "a3", "still be in check from the rook on e8 (FIDE 3.9.2)"],
  ["4k3/8/8/1b6/8/8/8/R3K2R w KQ", "e1", "g1", "would cross f1, which the bishop on b5 attacks (FIDE 3.8.2.2)"],
  ["4k3/8/8/2b5/8/8/8/R3K2R w KQ", "e1", "g1", "would land on g1"],
  ["4r1k1/8/8/8/8/8/8/R3K2R w KQ", "e1", "c1", "cannot castle while in check"],
  ["4k3/8/8/8/8/8/8/RN2K2R w KQ", "e1", "c1", "blocked by the knight on b1"],
  [
    "4k3/8/8/8/8/8/8/R3K2R w Q",
    "e1",
    "g1",
    "rook on h1 has already moved, so the king cannot castle with it (FIDE 3.8.2.1)",
  ],
  ["4k3/8/8/3pP3/8/8/8/4K3 w - -", "e5", "d6", "only straight after its double step (FIDE 3.7.3.2)"],
];

const url = await publish({
  "index.md": [
    explore("one", "start", "turns: both"),
    explore("two", "start", "turns: both"),
    explore("promote", "8/1P6/8/8/8/8/8/8 w"),
    explore("passing", "4k3/8/8/3pP3/8/8/8/4K3 w - d6", "turns: both"),
    explore("stars", "8/8/8/8/8/8/8/1N6 w", "goal: c3 e4"),
    explore("alfil", "8/8/8/8/8/8/8/2B5 w", "rules: medieval"),
    block("setup", "id: setup"),
    block("perft", "id: perft", "depth: 5"),
    "A line: `1.f3 e5 2.g4 Qh4#`.",
  ].join(""),
  "refusals.md": REFUSALS.map(([fen], index) => explore(`r${index}`, fen, "turns: both")).join(""),
  "still.md": block("diagram", "reach: g1"),
});

async function centre(board, square) {
  const { x, y, width } = await board.square(square).boundingBox();
  return { x: x + width / 2, y: y + width / 2 };
}

const drawnPieces = (board) =>
  board.figure
    .locator(".pieces use")
    .evaluateAll((uses) => uses.map((use) => `${use.href.baseVal} ${use.x.baseVal.value} ${use.y.baseVal.value}`));

test("moves by drag, tap, keyboard and typing, leaving the other board alone", async (t) => {
  const page = await open(t, url);
  const [two, one] = [await Board.at(page, "#two"), await Board.at(page, "#one")];
  const start = await two.fen();
  assert.equal(await one.figure.locator("[data-square]").count(), 64);

  const [from, to] = [await centre(one, "e2"), await centre(one, "e4")];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
  await one.click("e7", "e5");
  await one.square("g1").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await one.says("white knight g1 to f3");
  await one.type("nc6");

  assert.equal(await one.fen(), "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3");
  assert.equal(await one.square("f3").getAttribute("aria-label"), "f3, white knight");
  assert.equal(await two.fen(), start);
  await one.press("Reset");
  assert.deepEqual((await drawnPieces(one)).sort(), (await drawnPieces(two)).sort());
});

test("each refusal gives its reason and changes nothing", async (t) => {
  const page = await open(t, `${url}refusals/`);
  for (const [index, [, from, to, reason]] of REFUSALS.entries()) {
    const board = await Board.at(page, `#r${index}`);
    const before = await board.fen();
    await board.click(from, to);
    await board.says(reason);
    assert.equal(await board.fen(), before);
  }
});

test("a typed king move to its castled square castles", async (t) => {
  const board = await Board.at(await open(t, `${url}refusals/`), "#r4");
  await board.type("Kc1");
  assert.match(await board.fen(), /2KR3R b - /);
});

test("the pawn taken en passant leaves the board and stands beside it", async (t) => {
  const board = await Board.at(await open(t, url), "#passing");
  await board.click("e5", "d6");
  assert.deepEqual((await drawnPieces(board)).sort(), ["#bK 400 0", "#wK 400 700", "#wP 300 200"]);
  assert.equal(await board.figure.locator(".captured").getAttribute("aria-label"), "Captured: black pawn");
});

for (const [name, device] of Object.entries({ mouse: DESK, finger: PHONE })) {
  test(`a pawn can be underpromoted by ${name}`, async (t) => {
    const board = await Board.at(await open(t, url, device), "#promote");
    const press = (locator) => (device.hasTouch ? locator.tap() : locator.click());
    await press(board.square("b7"));
    await press(board.square("b8"));
    assert.equal(await board.figure.getByRole("dialog").getByRole("button").count(), 4);
    await press(board.button("knight"));
    assert.match(await board.fen(), /^1N6\/8\//);
  });
}

test("flips, and shades attacked squares", async (t) => {
  const board = await Board.at(await open(t, url), "#one");
  const corner = await centre(board, "a1");
  await board.press("Flip");
  assert.deepEqual(await centre(board, "h8"), corner);
  assert.ok((await drawnPieces(board)).includes("#wK 300 0"));
  await board.press("Attacked squares");
  // Black's third rank, its pawns, and all of its back rank but the corners.
  assert.equal(await board.figure.locator(".under path").count(), 22);
});

test("a goal is met at par, and the old rules can be switched off", async (t) => {
  const page = await open(t, url);
  const stars = await Board.at(page, "#stars");
  await stars.says("Par is 2 moves");
  await stars.click("c3", "e4");
  await stars.says("That is par");

  const alfil = await Board.at(page, "#alfil");
  await alfil.says("reaches 2 squares");
  await alfil.click("c1", "d2");
  await alfil.says("leaps exactly two");
  assert.equal(await alfil.figure.locator("svg.plain").count(), 1);
  await alfil.press("Old rules");
  await alfil.says("reaches 7 squares");
  assert.equal(await alfil.figure.locator("svg.plain").count(), 0);
});

test("sets up one kind of piece at a time", async (t) => {
  const board = await Board.at(await open(t, url), "#setup");
  const counts = [];
  for (let step = 0; step < 6; step++) {
    await board.press("Next");
    counts.push((await drawnPieces(board)).length);
  }
  assert.deepEqual(counts, [4, 8, 12, 14, 16, 32]);
});

test("recounts a perft table in a worker, and notices a wrong row", async (t) => {
  const page = await open(t, url);
  const board = await Board.at(page, "#perft");
  await board.press("Recount in this browser");
  await board.says("counted 4,865,609 lines");
  await board.figure
    .locator("[data-count]")
    .nth(3)
    .evaluate((row) => row.setAttribute("data-count", "197281 9"));
  await board.press("Recount in this browser");
  await board.says("at ply 4, which differs");
});

test("a line in a sentence shows its position on focus", async (t) => {
  const page = await open(t, url);
  assert.equal(await page.locator(".peek").isVisible(), false);
  await page.locator(".line").focus();
  assert.match(await page.locator(".peek").getByRole("img").getAttribute("aria-label"), /Black: king e8; queen h4/);
  await assertAccessible(page);
});

test("a swipe over a board scrolls the page, and a drag of a piece does not", async (t) => {
  const page = await open(t, url, PHONE);
  const board = await Board.at(page, "#two");
  const session = await page.context().newCDPSession(page);
  async function slide(from, to) {
    const [start, end] = [await centre(board, from), await centre(board, to)];
    await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [start] });
    for (let step = 1; step <= 8; step++) {
      const touchPoints = [{ x: start.x, y: start.y + ((end.y - start.y) * step) / 8 }];
      await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
  const top = await page.evaluate(() => scrollY);
  await slide("e2", "e4");
  await board.has('[data-fen*="4P3"]');
  assert.equal(await page.evaluate(() => scrollY), top);
  await slide("c3", "c7");
  await page.waitForFunction((from) => scrollY > from + 50, top);
});

test("a page of diagrams fetches no script", async (t) => {
  const page = await open(t, `${url}still/`);
  assert.equal(await page.locator("script[src]").count(), 0);
  assert.deepEqual(
    page.requested.filter((address) => /\.(js|wasm|json)/.test(address)),
    [],
  );
});
