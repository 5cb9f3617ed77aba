// Trains a repertoire for White in Chromium for 60 simulated days. docs/progress.md gives the method.
// Usage: node bench/drill.js FILE.pgn

import { readFileSync } from "node:fs";
import { makeFen } from "chessops/fen";
import { parsePgn, startingPosition, walk } from "chessops/pgn";
import { parseSan } from "chessops/san";
import { launchChromium } from "../scripts/chromium.js";
import { serveFolder } from "../scripts/file-server.js";
import { built, median, report, siteOf } from "./measure.js";

const DAYS = 60;
const NEW_A_DAY = 40;
const DAY_MS = 24 * 60 * 60 * 1000;
const MISTAKES = [2, 4, 6];

/** White's move in each position, by the placing of the pieces. */
function answersIn(pgn) {
  const answers = {};
  for (const game of parsePgn(pgn)) {
    walk(game.moves, startingPosition(game.headers).unwrap(), (position, { san, nags = [] }) => {
      const [move, isWhites] = [parseSan(position, san), position.turn === "white"];
      if (!move || (isWhites && nags.some((nag) => MISTAKES.includes(nag)))) return false;
      if (isWhites) answers[makeFen(position.toSetup()).split(" ")[0]] ??= san;
      position.play(move);
    });
  }
  return answers;
}

/** Runs in the page: one day's work. A weak position needs Answer the first time that it comes. */
function sit(figure, { answers, known, weak, newADay }) {
  const input = figure.querySelector(".typed input");
  const enter = (value) =>
    Object.assign(input, { value }).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  const asked = new Set();
  for (let fresh = 0; ; ) {
    for (let scene = 0; scene < 20; scene++) enter("");
    const placing = figure.dataset.fen.split(" ")[0];
    const isFirst = !asked.has(placing);
    fresh += Number(isFirst && !known.includes(placing));
    if (figure.hasAttribute("data-solved") || fresh > newADay) return [...asked];
    if (!answers[placing]) throw new Error(`The file has no move in ${figure.dataset.fen}`);
    if (isFirst && weak.includes(placing)) figure.querySelector('[data-do="answer"]').click();
    asked.add(placing);
    enter(answers[placing]);
    const status = figure.querySelector('[role="status"]');
    if (status.dataset.tone === "bad") throw new Error(`${figure.dataset.fen}: ${status.textContent}`);
  }
}

const pgn = readFileSync(process.argv[2], "utf8");
const answers = answersIn(pgn);
const weak = Object.keys(answers).filter((_, index) => index % 5 === 0);
const site = siteOf("drill", "```drill\nfile: lines.pgn\nside: white\n```\n", { "lines.pgn": pgn });
const [server, browser] = [await serveFolder(built(site), "/"), await launchChromium()];
const page = await browser.newPage();
const figure = page.locator('[data-tabiya="drill"][data-ready]');

await page.goto(server.url, { waitUntil: "commit" });
await figure.waitFor();
report("Drill: ready", `${((await page.evaluate(() => performance.now())) / 1000).toFixed(1)} s`, "", "");

const days = new Map();
for (let day = 0; day < DAYS; day++) {
  await page.clock.setFixedTime(Date.UTC(2030, 0, 1, 12) + day * DAY_MS);
  await page.reload();
  const asked = await figure.evaluate(sit, { answers, known: [...days.keys()], weak, newADay: NEW_A_DAY });
  for (const placing of asked) days.set(placing, (days.get(placing) ?? 0) + 1);
  console.error(`Day ${day + 1}: ${asked.length} positions`);
}
report("Drill: positions that came up", `${days.size} of ${Object.keys(answers).length}`, "", "");
for (const isWeak of [true, false]) {
  const counts = [...days].filter(([placing]) => weak.includes(placing) === isWeak).map(([, count]) => count);
  const span = `${Math.min(...counts)} to ${Math.max(...counts)}, median ${median(counts)}`;
  report(`Drill: days on which a ${isWeak ? "missed" : "known"} position came up`, span, "", "");
}
await browser.close();
await server.close();
