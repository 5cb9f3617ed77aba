// Packages the binary, serves it as a release on this machine, and runs the shell steps of action.yml against that.

import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { serveFolder } from "../../scripts/file-server.js";
import { BINARY, block, ROOT, temporaryFolder, writeSite } from "../browser/support.js";

const read = (...path) => readFileSync(join(...path), "utf8");
const ACTION = read(ROOT, "action.yml");
const VERSION = `${execFileSync(BINARY, ["--version"])}`.trim().split(" ")[1];
const LINUX = "x86_64-unknown-linux-gnu";
const ARCHIVE = `tabiya-${LINUX}.tar.gz`;

const releases = temporaryFolder();
const release = join(releases, `download/v${VERSION}`);
const pack = (binary, target) => execFileSync(join(ROOT, "scripts/package"), [binary, target, release]);
pack(BINARY, LINUX);
const server = await serveFolder(releases, "/owner/fork/releases/");
after(server.close);

/** Does what a runner does with each `run` step, in `workspace`. Returns the steps' outputs and the job's folder. */
async function runAction(workspace, inputs = {}, runner = {}) {
  const temp = temporaryFolder();
  const context = { "github.action_repository": "owner/fork", "runner.temp": temp };
  for (const [, name, usual] of ACTION.matchAll(/^ {2}(\S+):\n.*\n {4}default: "(.*)"/gm))
    context[`inputs.${name}`] = inputs[name] ?? usual;

  // An npm that fails spares the download of Stockfish.
  writeFileSync(join(temp, "npm"), "#!/bin/sh\nexit 1\n", { mode: 0o755 });
  writeFileSync(join(temp, "path"), `${process.env.PATH}\n${temp}\n`);
  const lines = (name) => read(temp, name).trim().split("\n");

  for (const step of ACTION.split("\n    - ").filter((text) => text.includes(" run: "))) {
    const env = {
      PATH: lines("path").reverse().join(":"),
      HOME: temp,
      RUNNER_OS: "Linux",
      RUNNER_ARCH: "X64",
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: ROOT,
      GITHUB_SERVER_URL: new URL(server.url).origin,
      GITHUB_PATH: join(temp, "path"),
      GITHUB_OUTPUT: join(temp, "outputs"),
      ...runner,
    };
    for (const [, name, value] of step.matchAll(/^ +([A-Z_]+): (.*)/gm))
      env[name] = value.replace(/\$\{\{ (\S+) \}\}/g, (_, key) => context[key] ?? assert.fail(`unknown: ${key}`));
    await promisify(execFile)("bash", ["-ec", step.match(/ run: (.*)/)[1]], { cwd: workspace, env });
  }
  return { temp, outputs: Object.fromEntries(lines("outputs").map((line) => line.split("="))) };
}

test("the released binary builds the starter, away from the checkout", async () => {
  const workspace = temporaryFolder();
  execFileSync(BINARY, ["new", join(workspace, "my course")], { stdio: "pipe" });
  const { temp, outputs } = await runAction(workspace, { site: "my course", "base-url": "https://example.org/chess" });
  assert.deepEqual(outputs, { version: VERSION, output: "my course/output" });
  assert.match(read(workspace, outputs.output, "sitemap.xml"), /https:\/\/example\.org\/chess\//);
  assert.ok(existsSync(join(temp, "tabiya-cache/cards")));
  const unpacked = readdirSync(join(temp, `tabiya-release/tabiya-${LINUX}`)).sort();
  assert.deepEqual(unpacked, ["LICENSE", "NOTICE.txt", "README.md", "tabiya"]);
});

test("a warning fails only a strict build", async () => {
  const site = writeSite(block("play", "engine: stockfish"));
  await assert.rejects(runAction(site, { strict: "true" }), { code: 1, stderr: /package-missing/ });
  await runAction(site, { output: "public", version: `v${VERSION}` });
  assert.ok(existsSync(join(site, "public/index.html")));
});

test("an archive that does not match its checksum is refused", async () => {
  const latest = join(releases, "latest/download");
  cpSync(release, latest, { recursive: true });
  appendFileSync(join(latest, ARCHIVE), "\0");
  await assert.rejects(runAction(writeSite("Text."), { version: "latest" }), { stdout: /does not match its checksum/ });
});

test("a missing release and an unknown runner are named", async () => {
  const site = writeSite("Text.");
  await assert.rejects(runAction(site, { version: "99.0.0" }), { stdout: /Is 99\.0\.0 a published release\?/ });
  await assert.rejects(runAction(site, {}, { RUNNER_ARCH: "X86" }), { stdout: /no released binary for Linux on X86/ });
});

test("Windows gets a zip with an .exe", () => {
  const archive = `${pack(join(ROOT, "LICENSE"), "x86_64-pc-windows-msvc")}`.trim();
  assert.match(`${execFileSync("unzip", ["-Z1", archive])}`, /^tabiya-x86_64-pc-windows-msvc\/tabiya\.exe$/m);
  execFileSync("sha256sum", ["--check", `${archive}.sha256`], { cwd: dirname(archive) });
});

test("the action asks for exactly the targets that are released", () => {
  const targets = (path) => read(ROOT, path).match(/(x86_64|aarch64)-[\w-]+/g);
  assert.deepEqual(targets(".github/action/install").sort(), targets(".github/workflows/release.yml").sort());
});
