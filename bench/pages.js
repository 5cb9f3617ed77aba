// What a reader's browser does: counting, downloading, and Lighthouse's view of the flagship.

import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { chromiumPath, launchChromium } from "../scripts/chromium.js";
import { serveFolder } from "../scripts/file-server.js";
import { built, median, ROOT, report, siteOf } from "./measure.js";

const PERFT_5 = 4865609;

async function inChromium(site, use) {
  const [server, browser] = [await serveFolder(built(site), "/"), await launchChromium()];
  await use(await browser.newPage(), server.url);
  await browser.close();
  server.close();
}

export function browserPerft() {
  const contents = `import { Chess } from "chessops"; import { perft } from "chessops/debug";
    window.peer = () => perft(Chess.default(), 5);`;
  const [peer] = buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, write: false }).outputFiles;
  return inChromium(siteOf("recount", "```perft\ndepth: 5\n```\n"), async (page, url) => {
    await page.goto(url);
    await page.addScriptTag({ content: peer.text });
    const { ours, theirs } = await page.evaluate(async (expected) => {
      const worker = new Worker("tabiya/worker.js", { type: "module" });
      const inWorker = () =>
        new Promise((resolve) => {
          worker.onmessage = ({ data }) => resolve(Number.parseInt(data, 10));
          worker.postMessage(["perft", [document.querySelector("figure").dataset.fen, 5]]);
        });
      async function times(count) {
        const all = [];
        while (all.length < 5) {
          const started = performance.now();
          if ((await count()) !== expected) throw new Error("Wrong count");
          all.push(performance.now() - started);
        }
        return all;
      }
      return { ours: await times(inWorker), theirs: await times(window.peer) };
    }, PERFT_5);
    const ratio = `${(median(theirs) / median(ours)).toFixed(0)} times as fast`;
    report("Perft 5 in Chromium", `${median(ours).toFixed(0)} ms`, `chessops: ${median(theirs).toFixed(0)} ms`, ratio);
  });
}

export function weight() {
  const lesson = "```game\n1. e4 e5\n```\n```puzzle\nfen: 6k1/5ppp/8/8/8/8/8/3R2K1 w\nmate: 1\n```\n";
  return inChromium(siteOf("weight", lesson), async (page, url) => {
    const responses = [];
    page.on("response", (response) => responses.push(response));
    await page.goto(url, { waitUntil: "networkidle" });
    async function kilobytes(pattern) {
      const bodies = await Promise.all(responses.filter((one) => pattern.test(one.url())).map((one) => one.body()));
      return (bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000).toFixed(1);
    }
    const parts = `${await kilobytes(/\.js\b/)} script, ${await kilobytes(/\.wasm/)} WASM, ${await kilobytes(/\.json/)} strings`;
    report("A game and a puzzle, gzipped", `${await kilobytes(/\.(js|wasm)/)} KB (${parts})`, "", "");
  });
}

export async function lighthouse() {
  const server = await serveFolder(built(ROOT), "/", { gzip: true });
  const flags = `--headless --disable-background-networking${process.getuid?.() === 0 ? " --no-sandbox" : ""}`;
  const args = ["--quiet", "--output=json", "--no-enable-error-reporting", `--chrome-flags=${flags}`];
  const options = { env: { ...process.env, CHROME_PATH: chromiumPath() }, maxBuffer: 1 << 28 };
  const program = join(ROOT, ".tools/lighthouse/node_modules/.bin/lighthouse");
  for (const [name, path] of Object.entries({ "home page": "", lesson: "course/endings/5-opposition/" })) {
    const runs = [];
    while (runs.length < 5) {
      const { stdout } = await promisify(execFile)(program, [server.url + path, ...args], options);
      runs.push(JSON.parse(stdout).categories);
    }
    const scores = (kind) => `${kind} ${runs.map((run) => Math.round(run[kind].score * 100)).join(" ")}`;
    report(`Flagship ${name}, Lighthouse mobile`, Object.keys(runs[0]).map(scores).join(", "), "", "");
  }
  server.close();
}
