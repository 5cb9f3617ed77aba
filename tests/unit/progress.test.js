import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

const { Progress, identity } = await load("exercise/progress.ts", "exercise/identity.ts");

/** One browser's storage. `open()` is a page or a tab of it. */
function browser(released) {
  const items = new Map(released ? [["tabiya:v1:puzzles", JSON.stringify(released)]] : []);
  const storage = {
    items,
    isFull: false,
    getItem: (key) => items.get(key) ?? null,
    removeItem: (key) => items.delete(key),
    setItem(key, value) {
      if (storage.isFull) throw new Error("full");
      items.set(key, value);
    },
    open(...puzzles) {
      const progress = new Progress(() => storage);
      progress.inherit(puzzles.map(([identity, fen]) => ({ identity, fen })));
      return progress;
    },
  };
  return storage;
}

const outcomes = (progress, ...identities) => identities.map((name) => progress.get(name)?.outcome);

test("an identity has no move counters", () => {
  assert.equal(
    identity("puzzle", "7k/8/6K1/8/8/8/8/R7 w - - 3 41", "mate 1"),
    "puzzle:7k/8/6K1/8/8/8/8/R7 w - -:mate 1",
  );
});

test("two tabs keep each other's work", () => {
  const storage = browser();
  const [left, right] = [storage.open(), storage.open()];
  left.record("a", "solved");
  right.record("b", "missed");
  assert.deepEqual(outcomes(left, "a", "b"), ["solved", "missed"]);
});

test("a look at the answer counts as a miss, but takes no tick away", () => {
  const progress = browser().open();
  for (const name of "bc") progress.record(name, "solved");
  for (const name of "ab") progress.record(name, "shown");
  progress.record("c", "missed");
  assert.deepEqual(outcomes(progress, "a", "b", "c"), ["missed", "solved", "missed"]);
});

test("undoing a clear brings back all but what was done since", () => {
  const progress = browser().open();
  for (const name of "abc") progress.record(name, "missed", 5);
  const undo = progress.clear(["a", "b"]);
  assert.deepEqual(outcomes(progress, "a", "b", "c"), [undefined, undefined, "missed"]);
  progress.record("b", "solved");
  undo();
  assert.deepEqual([progress.get("a"), progress.get("b").outcome], [{ outcome: "missed", at: 5 }, "solved"]);
});

test("full storage is admitted to, and is written once there is room", () => {
  const storage = browser();
  const progress = storage.open();
  storage.isFull = true;
  progress.record("a", "solved");
  assert.deepEqual([progress.isSaved, ...outcomes(progress, "a")], [false, "solved"]);
  storage.isFull = false;
  progress.record("b", "solved");
  assert.deepEqual([progress.isSaved, ...outcomes(storage.open(), "a", "b")], [true, "solved", "solved"]);
});

test("with blocked storage, progress lasts as long as the page", () => {
  const progress = new Progress(() => assert.fail("blocked"));
  progress.inherit([{ identity: "a", fen: "F" }]);
  progress.record("a", "solved");
  assert.deepEqual([progress.isSaved, ...outcomes(progress, "a")], [false, "solved"]);
});

test("damaged entries count as none, and unknown fields are kept", () => {
  const storage = browser();
  for (const [name, text] of Object.entries({ a: "{", b: "7", c: '{"outcome":"solved","due":9}' })) {
    storage.items.set(`tabiya:v2:exercise:${name}`, text);
  }
  storage.items.set("tabiya:v1:puzzles", "[");
  const progress = storage.open(["a", "F"]);
  progress.record("c", "missed", 1);
  assert.deepEqual(outcomes(progress, "a", "b"), [undefined, undefined]);
  assert.deepEqual(progress.get("c"), { outcome: "missed", due: 9, at: 1 });
});

test("the first format is inherited where one puzzle has the FEN, even if it stands twice", () => {
  const storage = browser({ F: "solved", G: "missed", H: "solved", I: "solved" });
  const page = [
    ["f", "F"],
    ["f", "F"],
    ["g", "G"],
    ["h1", "H"],
    ["h2", "H"],
    ["h3", "H"],
  ];
  for (const visit of [storage.open(...page), storage.open(...page)]) {
    assert.deepEqual(outcomes(visit, "f", "g", "h1", "h2", "h3"), [
      "solved",
      "missed",
      undefined,
      undefined,
      undefined,
    ]);
  }
  assert.deepEqual(outcomes(storage.open(["i", "I"]), "i"), ["solved"]);
});

test("a rival on another page takes an inherited tick away, but not an earned one", () => {
  const storage = browser({ F: "solved", G: "solved" });
  storage.open(["f1", "F"], ["g1", "G"]).record("g1", "solved");
  const other = storage.open(["f2", "F"], ["g2", "G"]);
  assert.deepEqual(outcomes(other, "f1", "f2", "g1", "g2"), [undefined, undefined, "solved", undefined]);
});

test("what was cleared is not inherited again, and what could not be saved is", () => {
  const storage = browser({ F: "solved" });
  storage.isFull = true;
  assert.deepEqual(outcomes(storage.open(["f", "F"]), "f"), ["solved"]);
  storage.isFull = false;
  const progress = storage.open(["f", "F"]);
  assert.deepEqual(outcomes(progress, "f"), ["solved"]);
  progress.clear(["f"]);
  assert.deepEqual(outcomes(storage.open(["f", "F"]), "f"), [undefined]);
});
