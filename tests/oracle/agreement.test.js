// The same seeded games through python-chess, the native library and the committed WASM.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as referee from "../../wasm-widget/pkg/referee.js";
import * as wasm from "../../wasm-widget/pkg/rules.js";

const root = (...parts) => join(import.meta.dirname, "../..", ...parts);
const run = (command, args, input) => execFileSync(command, args, { input, encoding: "utf8", maxBuffer: 1 << 28 });
const games = JSON.parse(run(root(".tools/python/bin/python"), [root("tests/oracle/games.py")]));

test("the games reach every ending and every special move", () => {
  const plies = games.flatMap((game) => game.plies);
  const endings = new Set(plies.map((ply) => ply.ending).filter(Boolean));
  assert.deepEqual([...endings].sort(), ["checkmate", "dead", "fivefold", "seventy_five", "stalemate"]);
  assert.ok(plies.some((ply) => ply.claim));
  assert.ok(plies.some((ply) => / [a-h][36] /.test(ply.fen)));
  for (const sign of ["O-O-O", "=N"]) assert.ok(plies.some((ply) => ply.moves.join().includes(sign)));
});

test("the native build agrees with python-chess", () => {
  const input = games.map(({ start, moves }) => `${start}|${moves.join(" ")}\n`).join("");
  const replayed = run(root("target/debug/examples/replay"), [], input).trim().split("\n");
  assert.equal(replayed.length, games.length);
  for (const [index, line] of replayed.entries()) assert.deepEqual(JSON.parse(line), games[index].plies);
});

function legalSan(fen) {
  const found = new Set();
  for (const from of [..."abcdefgh"].flatMap((file) => [..."12345678"].map((rank) => file + rank))) {
    for (const to of JSON.parse(wasm.reach(fen, false, from))) {
      for (const promotion of ["", "q", "r", "b", "n"]) {
        const { kind, san } = JSON.parse(wasm.attempt(fen, false, from + to + promotion, "en", false));
        if (kind === "legal") found.add(san);
      }
    }
  }
  return [...found].sort();
}

test("the WASM build agrees with python-chess", () => {
  referee.initSync({ module: readFileSync(root("templates/widget/referee_bg.wasm")) });
  wasm.initSync({ module: readFileSync(root("templates/widget/rules_bg.wasm")) });
  for (const { start, moves, plies } of games) {
    let fen = start;
    for (const [ply, expected] of plies.entries()) {
      if (ply > 0) fen = JSON.parse(wasm.attempt(fen, false, moves[ply - 1], "en", false)).after.fen;
      const { ending, claim } = JSON.parse(referee.standing(start, moves.slice(0, ply).join(" ")));
      assert.deepEqual({ fen, moves: legalSan(fen), ending: ending?.key ?? null, claim: !ending && !!claim }, expected);
    }
  }
});
