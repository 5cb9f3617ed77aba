// Plays `practice` in Chromium: six endings by two routes each, with spoiling moves on the way. Given a site, it
// completes each page's exercise by its answers instead. docs/engines.md gives the method.
// Usage: node bench/practice.js SYZYGY_FOLDER [SITE]

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../scripts/chromium.js";
import { serveFolder } from "../scripts/file-server.js";
import { built, median, report, siteOf } from "./measure.js";
import { startOracle } from "./practice-oracle.js";

const ENDINGS = {
  opposition: ["8/8/8/4p3/4k3/8/8/4K3 w - - 0 1", "draw"],
  "key-squares": ["8/8/4k3/8/8/8/2P5/2K5 w - - 0 1", "promote"],
  "rook-mate": ["8/8/8/4k3/8/8/8/R3K3 w - - 0 1", "mate"],
  "queen-against-pawn": ["K7/1Q6/8/8/8/8/3pk3/8 w - - 0 1", "win"],
  lucena: ["6K1/4k1P1/8/8/8/7r/8/5R2 w - - 0 1", "promote"],
  philidor: ["1r2k3/R7/8/4PK2/8/8/8/8 b - - 0 1", "draw"],
};
const WIDTHS = [1366, 360];
/** The second route leaves the answer at each of its first turns that has another sound move. */
const DETOURS = 2;
/** Every spoiling move is tried at this many turns of a route, and one at each of the others. */
const THOROUGH_TURNS = 2;
const LONGEST = 80;
const PROMPT_MS = 300;

const oracle = startOracle(process.argv[2]);
const browser = await launchChromium();

function fail(what) {
  console.error(what);
  process.exitCode = 1;
}

/** Runs in the page: types a move or presses Answer, and returns the verdict and how long it took. */
async function act(figure, san) {
  const began = performance.now();
  const input = figure.querySelector(".typed input");
  const enter = (value) =>
    Object.assign(input, { value }).dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  if (san) enter(san);
  else figure.querySelector('[data-do="answer"]').click();
  while (figure.hasAttribute("data-loading")) await new Promise((resolve) => setTimeout(resolve, 2));
  const milliseconds = performance.now() - began;
  const status = figure.querySelector('[role="status"]');
  const verdict = { words: status.lastChild.textContent, isWrong: status.dataset.tone === "bad", milliseconds };
  enter("");
  return { ...verdict, fen: figure.dataset.fen, isSolved: figure.hasAttribute("data-solved") };
}

async function openAt(address, width) {
  const page = await browser.newPage({ viewport: { width, height: 768 } });
  // The same defences each time, so that a route can be played again.
  await page.addInitScript(() => Object.assign(Math, { random: () => 0.5 }));
  const sizes = [];
  // Asked for again, since the browser does not keep a body that a worker has streamed.
  const sizeOf = async (url) => (url.startsWith("http") ? (await (await fetch(url)).blob()).size : 0);
  const weigh = (response) => sizes.push(sizeOf(response.url()));
  page.context().on("response", weigh);
  await page.goto(address, { waitUntil: "commit" });
  const figure = page.locator('[data-tabiya="practice"]');
  await figure.scrollIntoViewIfNeeded();
  await page.waitForFunction(() => document.querySelector('[data-tabiya="practice"][data-ready]'));
  const seconds = (await page.evaluate(() => performance.now())) / 1000;
  page.context().off("response", weigh);
  const megabytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size) / 1e6;
  const play = (san) => figure.evaluate(act, san);
  const answer = async () => (await play()).words.match(/^Play (\S+)\.$/)?.[1];
  return { page, seconds, megabytes, play, answer, fen: () => figure.getAttribute("data-fen") };
}

const placing = (fen) => fen.split(" ")[0];

async function playRoute(board, aim, detours, tally) {
  const [route, seen] = [[], new Set()];
  while (route.length < LONGEST) {
    const fen = await board.fen();
    const moves = await oracle.moves(fen);
    const spoiling = moves.filter(({ result }) => result < aim);
    for (const move of spoiling.slice(0, route.length < THOROUGH_TURNS ? undefined : 1)) {
      if ((await oracle.deepResult(move.fen)) !== 0 - move.result) continue;
      const { isWrong, words, milliseconds } = await board.play(move.san);
      if (!isWrong) return fail(`${fen}: ${move.san} spoils it, but: ${words}`);
      tally.refusals.push(milliseconds);
    }
    // Asked last, since its search would spare the refusals some of theirs.
    const answer = await board.answer();
    // After too many wasted moves it takes some back instead.
    if (!answer) continue;
    // The oracle does not count repetitions, so a detour never repeats a position.
    const isDetour = ({ san, result, fen }) => result >= aim && san !== answer && !seen.has(placing(fen));
    const other = tally.detours < detours && moves.find(isDetour);
    tally.detours += Number(!!other);
    route.push(other ? other.san : answer);
    seen.add(placing(moves.find(({ san }) => san === route.at(-1))?.fen ?? fen));
    const { isWrong, isSolved, words } = await board.play(route.at(-1));
    if (isWrong) return fail(`${fen}: the last of ${route.join(" ")} is sound, but: ${words}`);
    if (isSolved) return route.join(" ");
  }
  return fail(`No end to ${route.join(" ")}`);
}

/** Answer has its move judged in advance, so accepting is timed on a fresh page. */
async function timeRoute(board, route, tally) {
  for (const san of route.split(" ")) {
    const { isWrong, isSolved, milliseconds } = await board.play(san);
    if (isWrong || isSolved) break;
    tally.answers.push(milliseconds);
  }
  await board.page.close();
}

const span = (times) => `${Math.round(median(times))} ms, at most ${Math.round(Math.max(...times))}`;

async function playEndings() {
  const pageOf = ([name, [fen, goal]]) => [`${name}.md`, `\`\`\`practice\nfen: ${fen}\ngoal: ${goal}\n\`\`\`\n`];
  const site = siteOf("practice", "", Object.fromEntries(Object.entries(ENDINGS).map(pageOf)));
  const server = await serveFolder(built(site), "/");
  for (const [name, [, goal]] of Object.entries(ENDINGS)) {
    const [tally, routes, ready] = [{ refusals: [], answers: [], detours: 0 }, [], []];
    for (const [place, width] of WIDTHS.entries()) {
      const board = await openAt(`${server.url}${name}/`, width);
      routes.push(await playRoute(board, Number(goal !== "draw"), place * DETOURS, tally));
      ready.push(`${board.seconds.toFixed(1)} s and ${board.megabytes.toFixed(1)} MB`);
      await board.page.close();
    }
    await timeRoute(await openAt(`${server.url}${name}/`, WIDTHS[0]), routes[0] ?? "", tally);
    console.error(`${name}:\n  ${routes.join("\n  ")}`);
    if (routes[0] === routes[1]) fail(`${name} has only one route`);
    const prompt = tally.refusals.filter((milliseconds) => milliseconds <= PROMPT_MS).length;
    const refused = `${tally.refusals.length} refused in ${span(tally.refusals)}, ${prompt} within ${PROMPT_MS}`;
    report(`Practice: ${name}`, `ready in ${ready[0]}`, `accepted in ${span(tally.answers)}`, refused);
  }
  await server.close();
}

async function completeSite(site) {
  const output = built(site);
  const server = await serveFolder(output, "/");
  const isExercise = (file) => readFileSync(join(output, file), "utf8").includes('<figure data-tabiya="practice"');
  const pages = readdirSync(output, { recursive: true })
    .filter((file) => file.endsWith("index.html") && isExercise(file))
    .sort();
  let completed = 0;
  for (const file of pages) {
    const board = await openAt(server.url + file, WIDTHS[completed % 2]);
    const route = [];
    let last;
    while (!last?.isSolved && route.length < LONGEST) {
      route.push(await board.answer());
      last = await board.play(route.at(-1));
    }
    (last.isSolved ? console.error : fail)(`${file}: ${route.join(" ")}. ${last.words}`);
    completed += Number(last.isSolved);
    await board.page.close();
  }
  await server.close();
  report("Practice: completed by their answers", `${completed} of ${pages.length}`, "", "");
}

await (process.argv[3] ? completeSite(process.argv[3]) : playEndings());
oracle.stop();
await browser.close();
