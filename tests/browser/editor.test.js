// The board editor of `tabiya serve`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNoSidewaysScroll, Board, block, open, PHONE, preview, writeSite } from "./support.js";

const { url, editor: address } = await preview(writeSite("Home"));
const BACK_RANK = "6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1";

class Editor extends Board {
  static async open(t, options, at = address) {
    const editor = new Editor((await open(t, at, options)).locator("main"));
    await editor.has("[data-ready]");
    return editor;
  }

  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async enterFen(fen) {
    await this.page.getByLabel("FEN").fill(fen);
    await this.page.keyboard.press("Enter");
  }

  async centreOf(square) {
    const { x, y, width, height } = await this.square(square).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  async drag(from, to, button = "left") {
    for (const [square, action] of [
      [from, "down"],
      [to, "up"],
    ]) {
      const { x, y } = await this.centreOf(square);
      await this.page.mouse.move(x, y, { steps: 2 });
      await this.page.mouse[action]({ button });
    }
  }

  /** Waits for the build's verdict to hold `verdict`, and compares the block. */
  async offers(verdict, kind, ...lines) {
    const list = this.page.locator('.verdict[aria-busy="false"]');
    await list.waitFor({ state: "attached" });
    assert.equal(`${await this.page.locator("pre").textContent()}\n`, block(kind, ...lines));
    assert.match(await list.textContent(), verdict);
  }
}

test("a served page links to the editor", async (t) => {
  const page = await open(t, url);
  assert.equal(await page.getByRole("link", { name: "Board editor" }).evaluate((link) => link.href), address);
});

test("a puzzle is set up from the palette, proved and copied", async (t) => {
  const editor = await Editor.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await editor.press("Empty board");
  const pieces = { "black king": "g8", "black pawn": "f7 g7 h7 a7 a7", "white king": "g1", "white rook": "a1 b2" };
  for (const [piece, squares] of Object.entries(pieces)) {
    await editor.choose(piece);
    await editor.click(...squares.split(" "));
  }
  await editor.choose("Remove pieces");
  await editor.click("b2");
  await editor.choose("Move pieces");
  await editor.drag("a1", "d1");
  await editor.choose("Puzzle");
  await editor.page.getByRole("combobox", { name: "Task" }).selectOption("2");
  await editor.offers(/shorter mate: Rd8#/, "puzzle", `fen: ${BACK_RANK}`, "mate: 2");
  await editor.page.getByRole("combobox", { name: "Task" }).selectOption("1");
  await editor.page.getByLabel("Caption").fill("<b>Back</b> rank");
  const lines = [`fen: ${BACK_RANK}`, "mate: 1", "caption: <b>Back</b> rank"];
  await editor.offers(/accepts this block. It is solved by Rd8#/, "puzzle", ...lines);

  await editor.press("Copy block");
  await editor.page.getByText("Copied").waitFor();
  assert.equal(`${await editor.page.evaluate(() => navigator.clipboard.readText())}\n`, block("puzzle", ...lines));
  await editor.page.reload();
  await editor.offers(/accepts/, "puzzle", ...lines);
});

test("castling rights follow the pieces, and the side to move can be chosen", async (t) => {
  const editor = await Editor.open(t);
  await editor.click("h1", "h3");
  assert.equal(await editor.page.getByLabel("White O-O", { exact: true }).isDisabled(), true);
  await editor.page.getByLabel("Black O-O-O").uncheck();
  await editor.choose("Black");
  await editor.press("Flip");
  const fen = "rnbqkbnr/pppppppp/8/8/8/7R/PPPPPPPP/RNBQKBN1 b Qk - 0 1";
  await editor.offers(/accepts/, "diagram", `fen: ${fen}`, "orientation: black");
});

test("a FEN is read as a lesson's is, and a bad one changes nothing", async (t) => {
  const editor = await Editor.open(t);
  await editor.enterFen("  6k1/5ppp/8/8/8/8/8/3R2K1 W ");
  await editor.has(`[data-fen="${BACK_RANK}"]`);
  await editor.enterFen("6k1/5ppp/8");
  await editor.says("3 ranks, not 8");
  assert.equal(await editor.fen(), BACK_RANK);
});

test("moves, comments and marks make a game, or a diagram of what the board shows", async (t) => {
  const editor = await Editor.open(t);
  await editor.choose("Game", "Play moves");
  await editor.drag("e2", "e4");
  await editor.page.getByLabel("Comment").fill("Best {by} test");
  await editor.drag("d2", "d4", "right");
  await editor.type("e5", "Ke3");
  await editor.says("FIDE");
  await editor.click("g1", "f3");
  await editor.choose("Draw", "Red");
  await editor.drag("f3", "e5");
  await editor.choose("Highlight", "Blue");
  await editor.click("f7");
  const moves = ["1. e4 {Best (by) test [%cal Gd2d4]} 1... e5", "2. Nf3 {[%cal Rf3e5] [%csl Bf7]}"];
  await editor.offers(/accepts/, "game", ...moves);
  await editor.choose("Diagram");
  await editor.offers(/accepts/, "diagram", "moves: 1. e4 e5 2. Nf3", "arrows: f3e5:red", "highlight: f7:blue");
  await editor.press("1. e4");
  await editor.offers(/accepts/, "diagram", "moves: 1. e4", "arrows: d2d4");
  await assertAccessible(editor.page);
});

test("a change of position that costs moves says so, and can be undone", async (t) => {
  const editor = await Editor.open(t);
  await editor.choose("Game", "Play moves");
  await editor.type("e4", "e5", "Nf3");
  await editor.choose("Set up", "Remove pieces");
  await editor.click("e7");
  await editor.says("2 moves no longer fit");
  await editor.press("Undo");
  await editor.choose("Play moves");
  await editor.press("2. Nf3");
  await editor.press("Previous");
  await editor.type("Bc4");
  await editor.offers(/accepts/, "game", "1. e4 e5 2. Nf3 (2. Bc4)");
});

test("a new FEN starts afresh, and keeps its fields through an edit", async (t) => {
  const editor = await Editor.open(t);
  await editor.choose("Game", "Play moves");
  await editor.type("e4");
  await editor.choose("Set up");
  await editor.drag("d2", "d4", "right");
  await editor.enterFen("4rkr1/5pp1/8/2pP4/8/8/4P3/5RKR w HFge c6 0 31");
  await editor.says("Undo brings them back");
  await editor.choose("Diagram");
  await editor.click("e2", "e3");
  await editor.page.getByLabel("Black O-O-O").uncheck();
  await editor.offers(
    /^The build accepts this block.$/,
    "diagram",
    "fen: 4rkr1/5pp1/8/2pP4/8/4P3/8/5RKR w HFg c6 0 31",
  );
  for (let presses = 0; presses < 3; presses++) await editor.press("Undo");
  await editor.choose("Game");
  await editor.offers(/accepts/, "game", "arrows: d2d4", "", "1. e4");
});

test("comments are undone and redone one by one, by button and by key, also after a reload", async (t) => {
  const editor = await Editor.open(t);
  await editor.choose("Game", "Play moves");
  await editor.type("e4", "e5");
  await editor.page.getByLabel("Comment").pressSequentially("Solid");
  await editor.press("Previous");
  await editor.page.getByLabel("Comment").pressSequentially("Bold");
  await editor.page.keyboard.press("Control+z");
  await editor.offers(/accepts/, "game", "1. e4 e5 {Solid}");
  await editor.page.reload();
  await editor.press("Undo");
  await editor.offers(/accepts/, "game", "1. e4 e5");
  await editor.page.keyboard.press("Control+Shift+Z");
  await editor.press("Redo");
  await editor.offers(/accepts/, "game", "1. e4 {Bold} 1... e5 {Solid}");
});

test("the keyboard alone draws an arrow", async (t) => {
  const editor = await Editor.open(t);
  await editor.page.getByRole("radio", { name: "Set up" }).focus();
  const keys = "ArrowRight ArrowRight Shift+Tab Enter ArrowUp ArrowUp ArrowRight Enter";
  for (const key of keys.split(" ")) await editor.page.keyboard.press(key);
  await editor.offers(/accepts/, "diagram", "arrows: a1b3");
});

test("a finger draws arrows and sets a goal on a phone", async (t) => {
  const editor = await Editor.open(t, { ...PHONE, colorScheme: "dark" });
  await editor.enterFen("8/8/8/8/8/8/8/1N6");
  await editor.has('[data-fen^="8/8"]');
  await assertAccessible(editor.page);
  await editor.choose("Explore", "Draw");
  for (const square of ["b1", "c3"]) await editor.square(square).tap();
  const finger = await editor.page.context().newCDPSession(editor.page);
  const [start, end] = [await editor.centreOf("c3"), await editor.centreOf("d5")];
  const touch = (type, ...touchPoints) => finger.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", start);
  await touch("touchMove", end);
  // A finger that lifts at speed starts a fling, and the next tap would only stop that.
  await editor.page.waitForTimeout(150);
  await touch("touchEnd");
  await editor.choose("Goal");
  await editor.square("d5").tap();
  await editor.offers(/Par is 2 moves/, "explore", "fen: 8/8/8/8/8/8/8/1N6 w - - 0 1", "goal: d5", "arrows: b1c3 c3d5");
  await assertNoSidewaysScroll(editor.page);
});

test("moves are written in the site's letters, even while the site has errors", async (t) => {
  const german = await preview(writeSite({ "site.toml": 'notation = "de"', "index.md": block("game", "1. e5") }));
  const editor = await Editor.open(t, {}, german.editor);
  await editor.choose("Game", "Play moves");
  await editor.click("g1", "f3");
  await editor.offers(/accepts/, "game", "1. Sf3");
});
test("a repertoire with a variation is written as a drill, and a square to find as a quiz", async (t) => {
  const editor = await Editor.open(t);
  await editor.choose("Play moves", "Drill");
  await editor.type("e4", "e5", "Nf3");
  await editor.press("1. e4");
  await editor.type("c5", "c3");
  await editor.offers(/accepts/, "drill", "side: white", "", "1. e4 e5 (1... c5 2. c3) 2. Nf3");
  await editor.choose("Quiz", "Draw", "Goal");
  await editor.click("d4");
  await editor.page.getByLabel("Question").fill("Where next?");
  await editor.offers(/accepts/, "quiz", "moves: 1. e4 c5 2. c3", "question: Where next?", "squares: d4");
});
