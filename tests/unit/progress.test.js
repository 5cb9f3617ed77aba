import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { freshBrowser, load, seeded } from "./support.js";

const FILES = ["progress/store.ts", "progress/history.ts", "progress/file.ts", "progress/catalogue.ts"];
/** Two tabs of one browser. */
const [tab, other] = await Promise.all([load(...FILES), load(...FILES)]);
const outcomes = (page, ...identities) => identities.map(page.outcomeOf);
const GAME = `tabiya:v1:game:${tab.siteRoot().pathname}play/#0`;
const game = (...moves) => JSON.stringify({ fen: "F", moves, side: "w" });
let storage;

beforeEach(() => {
  storage = freshBrowser();
  for (const page of [tab, other]) page.unsaved.clear();
});

test("a look at the answer counts as a miss, but takes no tick away", () => {
  for (const name of "bc") tab.record(name, "solved");
  for (const name of "ab") tab.record(name, "shown");
  tab.record("c", "missed");
  assert.deepEqual(outcomes(tab, "a", "b", "c", "d"), ["missed", "solved", "missed", undefined]);
});

test("what full storage refused is kept, and later joins what another tab wrote meanwhile", () => {
  storage.isFull = true;
  assert.deepEqual([tab.record("a", "missed"), tab.outcomeOf("a"), other.outcomeOf("a")], [false, "missed", undefined]);
  assert.match(tab.exported(), /"a":\[\[\d+,"missed"/);
  storage.isFull = false;
  other.record("a", "shown");
  assert.ok(tab.record("b", "solved"));
  const both = other.attemptsAt("a").map(([, outcome]) => outcome);
  assert.deepEqual(both, ["shown", "missed"]);
});

test("with blocked storage, progress lasts as long as the page and can be exported", () => {
  Object.defineProperty(globalThis, "localStorage", { get: () => assert.fail("blocked"), configurable: true });
  assert.deepEqual([tab.record("a", "solved"), tab.outcomeOf("a")], [false, "solved"]);
  const file = tab.exported();
  assert.equal(other.importFrom(file).isSaved, false);
  assert.equal(other.outcomeOf("a"), "solved");
});

test("damaged entries count as none", () => {
  const damaged = { a: "{", b: "7", c: '[null,[1,"won"],[2,"solved"]]' };
  for (const [name, text] of Object.entries(damaged)) localStorage.setItem(tab.ATTEMPTS + name, text);
  assert.deepEqual(outcomes(tab, "a", "b", "c"), [undefined, undefined, "solved"]);
});

test("undoing a clear brings everything back, and keeps what was done since", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 5 });
  for (const name of "abc") tab.record(name, "missed");
  const undo = tab.clear(["a", "b"]);
  assert.deepEqual(outcomes(tab, "a", "b", "c"), [undefined, undefined, "missed"]);
  t.mock.timers.tick(1);
  tab.record("b", "solved");
  undo();
  assert.deepEqual(outcomes(tab, "a", "b"), ["missed", "solved"]);
});

test("the first release's outcomes are inherited once, and again only if they could not be saved", async () => {
  globalThis.fetch = async () => Response.json({ F: "f", G: "g", H: null });
  localStorage.setItem("tabiya:v1:puzzles", JSON.stringify({ F: "solved", G: "missed", H: "solved", I: "solved" }));
  storage.isFull = true;
  await other.inherit();
  assert.deepEqual(outcomes(other, "f", "g"), ["solved", "missed"]);
  storage.isFull = false;
  await tab.inherit();
  assert.deepEqual(outcomes(tab, "f", "g"), ["solved", "missed"]);
  tab.clear(["f"]);
  await tab.inherit();
  assert.deepEqual(outcomes(tab, "f", "g"), [undefined, "missed"]);
});

test("importing is a union, in either order and however often", (t) => {
  t.mock.timers.enable({ apis: ["Date"], now: 1 });
  const below = seeded(7);
  const work = Array.from({ length: 300 }, (_, at) => [
    at + 1,
    `e${below(40)}`,
    ["solved", "missed", "shown"][below(3)],
  ]);
  const exportOf = (done, ...files) => {
    freshBrowser();
    for (const [at, identity, outcome] of done) {
      t.mock.timers.setTime(at);
      tab.record(identity, outcome);
    }
    for (const file of files) assert.ok(tab.importFrom(file).isSaved);
    return tab.exported();
  };
  const [home, school] = [work.filter(([at]) => at % 3 !== 0), work.filter(([at]) => at % 3 !== 1)];
  const whole = exportOf(work);
  assert.equal(exportOf([], whole), whole);
  assert.equal(exportOf(home, exportOf(school)), whole);
  assert.equal(exportOf(school, exportOf(home), whole), whole);
  assert.equal(tab.importFrom(whole).taken, 0);
});

test("a saved game is taken if it goes on from this browser's, and never replaces a different one", () => {
  localStorage.setItem(GAME, game("e2e4", "e7e5"));
  localStorage.setItem("tabiya:v1:queens", "[1,2]");
  const file = tab.exported();
  assert.match(file, /"tabiya:v1:game:\{site\}\/play\/#0"/);
  for (const [own, kept, clashes] of [
    [game("e2e4"), game("e2e4", "e7e5"), 0],
    [game("e2e4", "e7e5", "g1f3"), game("e2e4", "e7e5", "g1f3"), 0],
    [game("d2d4"), game("d2d4"), 1],
  ]) {
    localStorage.setItem(GAME, own);
    localStorage.setItem("tabiya:v1:queens", "[2,9]");
    assert.equal(tab.importFrom(file).clashes, clashes);
    assert.deepEqual([localStorage[GAME], localStorage["tabiya:v1:queens"]], [kept, "[2,9,1]"]);
  }
});

test("a file with any fault changes nothing", () => {
  const whole = { format: "tabiya-progress", version: 1, attempts: { a: [[1, "solved"]] }, stored: {} };
  const text = (change) => JSON.stringify({ ...whole, ...change });
  const faulty = [text({ attempts: { ...whole.attempts, b: [7] } }), text({ stored: { session: "x" } })];
  for (const file of ["", "null", "[]", text().slice(0, -9), ...faulty])
    assert.equal(tab.importFrom(file), "unreadable");
  assert.equal(tab.importFrom(text({ version: 2 })), "newer");
  assert.deepEqual(Object.keys(localStorage), []);
});
