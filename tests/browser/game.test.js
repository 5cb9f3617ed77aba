import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Board, block, open, publish } from "./support.js";

const FOOLS_MATE = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3";
const MOVES = "1. f3 e5 2. g4?? {The <b>diagonal</b> opens. [%cal Rd8h4]} (2. Nc3 {Better.} Nf6) Qh4# 0-1";

const url = await publish({
  "index.md":
    block("game", "id: fool", "", MOVES) +
    block("game", "id: other", "start: 1", "", "1. d4 -- 2. c4") +
    block("game", "id: long", "", "1. e4 e5 (1... c5 2. c3) 2. Nf3 Nc6 3. Bb5 a6"),
  "auto.md": block("game", "autoplay: fast", "", MOVES),
  "library.md": block("game", "file: two.pgn"),
  "two.pgn": '[Event "First"]\n\n1. e4 *\n\n[Event "Second"]\n\n1. d4 d5 *',
});

test("steps by button, key, slider and move list, with the comment beside the board", async (t) => {
  const page = await open(t, url);
  const [other, game] = [await Board.at(page, "#other"), await Board.at(page, "#fool")];
  const otherFen = await other.fen();
  assert.match(otherFen, /3P4.* b /);

  await game.press("Next");
  await page.keyboard.press("ArrowRight");
  await game.press("Next");
  await game.says("The <b>diagonal</b> opens.");
  assert.equal(await game.figure.locator(".over path").count(), 1);
  await game.figure.getByRole("slider").fill("4");
  assert.equal(await game.fen(), FOOLS_MATE);
  await game.says("Checkmate");
  await game.figure.locator("[data-move]", { hasText: "f3" }).click();
  assert.match(await game.fen(), /5P2.* b KQkq - 0 1$/);
  assert.equal(await other.fen(), otherFen);

  await other.press("Last");
  assert.match(await other.fen(), /^rnbqkbnr\/pppppppp\/8\/8\/2PP4/);
});

test("enters a variation and comes back", async (t) => {
  const game = await Board.at(await open(t, url), "#fool");
  await game.figure.getByRole("slider").fill("2");
  await game.press("2. Nc3");
  await game.says("Better.");
  await game.press("Next");
  assert.match(await game.fen(), /^rnbqkb1r/);
  for (const name of ["Previous", "Previous", "Last"]) await game.press(name);
  assert.equal(await game.fen(), FOOLS_MATE);
});

test("in a variation the keys go on working and the slider keeps its place", async (t) => {
  const page = await open(t, url);
  const game = await Board.at(page, "#long");
  const slider = game.figure.getByRole("slider");
  const place = () => slider.evaluate(({ value, max }) => `${value} of ${max}`);
  await game.press("Next");
  await game.press("1... c5");
  await page.keyboard.press("ArrowRight");
  await game.says("2. c3");
  assert.equal(await place(), "1 of 6");
  await slider.press("ArrowLeft");
  await game.says("1... c5");
  await slider.fill("3");
  await game.says("2. Nf3");
  await slider.press("ArrowRight");
  assert.equal(await place(), "4 of 6");
});

test("plays by itself, and again slowly until paused", async (t) => {
  const page = await open(t, `${url}auto/`, { prepare: (page) => page.clock.install() });
  const game = await Board.at(page);
  await game.has(`[data-fen="${FOOLS_MATE}"]`);
  await page.clock.pauseAt(Date.now() + 600_000);
  await game.press("Watch it slowly");
  await page.clock.runFor(1500);
  await game.press("Pause");
  await page.clock.runFor(20_000);
  assert.match(await game.fen(), / b KQkq - 0 1$/);

  await game.openMenu();
  await game.figure.getByLabel("Speed").selectOption("Quick");
  await game.page.keyboard.press("Escape");
  await game.press("Play");
  await page.clock.runFor(1500);
  assert.equal(await game.fen(), FOOLS_MATE);
});

test("stays still for a reader who prefers reduced motion", async (t) => {
  const page = await open(t, `${url}auto/`, { reducedMotion: "reduce", prepare: (page) => page.clock.install() });
  const game = await Board.at(page);
  await page.clock.runFor(20_000);
  assert.match(await game.fen(), / w KQkq - 0 1$/);
});

test("downloads its PGN", async (t) => {
  const page = await open(t, url);
  const game = await Board.at(page, "#fool");
  const [download] = await Promise.all([page.waitForEvent("download"), game.press("Download PGN")]);
  assert.match(readFileSync(await download.path(), "utf8"), /\[Result "0-1"\][\s\S]*\(2\. Nc3\s\{Better\.\}/);
});

test("a library shows one game at a time", async (t) => {
  const page = await open(t, `${url}library/`);
  await Board.at(page);
  await page.locator(".picker select").selectOption("2. Second");
  const game = await Board.at(page, "figure:visible");
  await game.press("Last");
  assert.match(await game.fen(), /3p4\/3P4/);
  assert.equal(await page.locator("figure:visible").count(), 1);
});
