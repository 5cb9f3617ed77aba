// The page of a set of 10,000 games or puzzles, beside that of a set of ten.

import { statSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../scripts/chromium.js";
import { serveFolder } from "../scripts/file-server.js";
import { built, median, report, siteOf } from "./measure.js";
import { beforeMates, picker, randomGame } from "./random-games.js";

const pick = picker(1);
const mates = beforeMates(pick, 1);
const KINDS = {
  game: () => `[White "A"]\n[Black "B"]\n\n${randomGame(pick, 80).moves.join(" ")} *\n`,
  "puzzle\nmate: 1\nunique: false": () => `[FEN "${mates.next().value}"]\n\n*\n`,
};

/** The page's bytes, and the milliseconds from navigation to a live board. */
async function measure(browser, kind, members) {
  const output = built(siteOf("set", `\`\`\`${kind}\nfile: set.pgn\n\`\`\`\n`, { "set.pgn": members.join("\n") }));
  const [server, times] = [await serveFolder(output, "/"), []];
  while (times.length < 9) {
    const page = await browser.newPage();
    await page.goto(server.url, { waitUntil: "commit" });
    const live = await page.waitForFunction(() => document.querySelector("figure[data-ready]") && performance.now());
    times.push(await live.jsonValue());
    await page.close();
  }
  server.close();
  return { bytes: statSync(join(output, "index.html")).size, time: median(times) };
}

export async function sets() {
  const browser = await launchChromium();
  const shown = ({ bytes, time }) => `${(bytes / 1000).toFixed(0)} KB, live in ${time.toFixed(0)} ms`;
  for (const [kind, member] of Object.entries(KINDS)) {
    const distinct = Array.from({ length: 200 }, member);
    const small = await measure(browser, kind, distinct.slice(0, 10));
    const large = await measure(browser, kind, Array(50).fill(distinct).flat());
    const ratio = `${(large.time / small.time).toFixed(1)} times as long`;
    report(`Page of 10,000 ${kind.split("\n")[0]}s`, shown(large), `Of ten: ${shown(small)}`, ratio);
  }
  await browser.close();
}
