// Times a save, from the write to the first frame in Chromium that holds the change.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { launchChromium } from "../scripts/chromium.js";
import { course } from "./builds.js";
import { median, ROOT, report, TABIYA } from "./measure.js";

const SAVES = 21;

/** Each puts a word into the article. */
const EDITS = {
  prose: (text, word) => `${text}\n${word}\n`,
  diagram: (text, word) => text.replace(/^```diagram\n(?:[^`].*\n)*?caption: /m, `$&${word} `),
  game: (text, word) => text.replace(/^```game\n(?:[^`].*\n)*?caption: /m, `$&${word} `),
};

/** Runs in the page, however it comes by the word: patched or loaded again. */
function reportWords() {
  const reported = new Set();
  const look = (records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    const word = added.map((node) => node.textContent.match(/saved\d+/)?.[0]).find(Boolean);
    if (!word || reported.has(word)) return;
    reported.add(word);
    requestAnimationFrame(() => globalThis.report(word, Date.now()));
  };
  new MutationObserver(look).observe(document, { childList: true, subtree: true });
}

/** For each of `edits`, the median milliseconds. `file` is the source of the page at `path`. */
async function timeSaves(source, file, path, edits) {
  const site = mkdtempSync(join(tmpdir(), "tabiya-"));
  cpSync(join(source, "content"), join(site, "content"), { recursive: true });
  const original = readFileSync(join(site, file), "utf8");
  const flags = ["--port", "0", "--offline", "--no-engine"];
  const server = spawn(TABIYA, ["serve", site, ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  const browser = await launchChromium();
  try {
    const [url] = `${await once(server.stdout, "data", { signal: AbortSignal.timeout(300_000) })}`.match(/http\S+/);
    // Reduced motion keeps the stage flat. Without a graphics card, the 3D view would be all that was measured.
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
    const waiting = new Map();
    await page.exposeFunction("report", (word, time) => waiting.get(word)?.(time));
    await page.addInitScript(reportWords);
    if (!(await page.goto(url + path)).ok()) throw new Error("The site does not build.");
    await page.evaluate(() => scrollTo(0, 6000));

    const medians = [];
    for (const [name, edit] of Object.entries(edits)) {
      const times = [];
      while (times.length < SAVES) {
        await pause(700);
        const word = `saved${waiting.size}`;
        const shown = new Promise((resolve) => waiting.set(word, resolve));
        const savedAt = Date.now();
        writeFileSync(join(site, file), edit(original, word));
        const shownAt = await Promise.race([shown, pause(20_000, 0, { ref: false })]);
        if (!shownAt) throw new Error(`A ${name} edit never reached the browser.`);
        times.push(shownAt - savedAt);
      }
      medians.push(`${name} ${median(times)} ms`);
    }
    return medians.join(", ");
  } finally {
    await browser.close();
    server.kill();
    rmSync(site, { recursive: true, force: true });
  }
}

export async function reload() {
  report("Save to browser, the flagship's article", await timeSaves(ROOT, "content/index.md", "", EDITS), "", "");
  const lesson = "chapter-200/lesson-5000";
  const times = await timeSaves(course(10000), `content/${lesson}.md`, `${lesson}/`, { prose: EDITS.prose });
  report("Save to browser, 10,000 lessons", times, "", "");
}
