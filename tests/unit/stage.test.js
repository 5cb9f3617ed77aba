import assert from "node:assert/strict";
import { test } from "node:test";
import { load, seeded } from "./support.js";

const { BOARD, RULE, boardAt, boardInMiddle, bodyOrGround, stillHolds, textStarts } = await load(
  "stage/turns.ts",
  "wooden/meaning.ts",
);

/** For a page of words such as "## text board", each 100 px high: the board that each word belongs to. */
function boardsOf(page) {
  const parts = page.split(" ").map((word, index) => ({
    level: { board: BOARD, "---": RULE }[word] ?? word.match(/#+/)?.[0].length,
    top: index * 100,
    bottom: index * 100 + 100,
  }));
  const starts = textStarts(parts.filter(({ level }) => level !== undefined));
  return parts.map(({ top }) => boardAt(starts, top + 50)).join("");
}

for (const [rule, page, boards] of [
  ["belongs to the board that it introduces", "text board text text board", "00111"],
  ["after a section's last board stays with it", "## board text ## text board text", "0001111"],
  ["under a heading leads to the first board of its subsections", "board ## text ### text ### board", "0111111"],
  ["in a section with no board keeps the one before", "board ## text ## text board", "000111"],
  ["in a subsection with no board keeps the one before", "## board ### text ## board", "000011"],
  ["above a rule stays with the board before", "board text --- text board", "00111"],
  ["before the first board has that board", "text ## text ## board board", "000001"],
]) {
  test(`text ${rule}`, () => assert.equal(boardsOf(page), boards));
}

const at = (y, end = 10_000) => ({ y, end, windowHeight: 800, middle: 400 });

test("the middle of the window decides, also close to the page's ends", () => {
  const starts = [0, 500, 10_300];
  assert.deepEqual(
    [99, 101, 9899, 9901].map((y) => boardInMiddle(starts, at(y))),
    [0, 1, 1, 2],
  );
  assert.equal(boardInMiddle([0, 200], at(0, 0)), 0);
});

test("scrolling down any page shows every board, in order", () => {
  const below = seeded(5);
  for (let page = 0; page < 200; page++) {
    const starts = [0];
    for (let more = below(10); more > 0; more--) starts.push(starts.at(-1) + 50 + below(500));
    const end = Math.max(30, starts.at(-1) + 50 + below(900) - 800);
    const shown = Array.from({ length: end + 1 }, (_, y) => boardInMiddle(starts, at(y, end)));
    assert.deepEqual(
      shown.filter((board, y) => board !== shown[y - 1]),
      [...starts.keys()],
      `${starts}`,
    );
  }
});

test("a chosen board stays on the way to its text, and goes when the reader scrolls away", () => {
  const starts = [0, 1750, 3000];
  const holds = (choice, y) => stillHolds(choice, starts, at(y));
  const [below, above] = [
    { board: 1, y: 1000 },
    { board: 0, y: 1700 },
  ];
  assert.deepEqual([holds(below, 1300), holds(below, 980), holds(below, 800)], [true, true, false]);
  assert.deepEqual([holds(above, 1400), holds(above, 1720), holds(above, 1900)], [true, true, false]);
  assert.equal(holds({ board: 2, y: 0 }, 1000), false, "its text is out of the window");
});

test("in 3D a click where the king hides the square ahead means what the reader can act on", () => {
  const meant = (offCentre, state) =>
    bodyOrGround(
      { body: "d4", ground: "d5", offCentre },
      { movable: ["d4"], selected: null, targets: [], marks: [], ...state },
    );
  for (const kind of ["dot", "star"]) assert.equal(meant(0.25, { marks: [{ kind, from: "d5", to: "d5" }] }), "d5");
  assert.equal(meant(0.25, { selected: "d4", targets: ["d5"] }), "d5");
  assert.equal(meant(0.45, { selected: "d4", targets: ["d5"] }), "d4", "the king can still be put down");
  assert.equal(meant(0, {}), "d4", "with nothing behind him, all of the king picks him up");
  assert.equal(meant(0, { selected: "d4" }), "d5", "an illegal step can be tried");
  assert.equal(meant(0, { movable: ["a4"], selected: "a4", targets: ["d4"] }), "d4", "a capture");
  assert.equal(meant(0.45, { movable: ["a5"], selected: "a5", targets: ["d5"] }), "d5", "past an enemy");
});
