// Cold builds of a synthetic course, beside Hugo, which leaves the chess blocks as plain code.

import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { median, report, SCRATCH, TABIYA, timed, write } from "./measure.js";
import { beforeMates, picker, randomGame } from "./random-games.js";

const VOCABULARY =
  `open file weak square passed pawn king safety outpost pin fork trade when ahead develop first and then
attack the centre with every piece because a plan beats no plan at all rook behind it knight rim bishop pair`.split(
    /\s+/,
  );
const CITED = ["1.2", "3.4", "3.5", "3.7.3.3", "3.8.2.2", "5.1.1", "9.3"];
const CHAPTER_SIZE = 25;

const HUGO_LIST = '{{ range .CurrentSection.Pages }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}';
const HUGO_SITE = {
  "hugo.toml": 'disableKinds = ["rss", "taxonomy", "term"]\nmarkup.highlight.codeFences = false\n',
  "layouts/all.html": `<!doctype html><title>{{ .Title }}</title>${HUGO_LIST}{{ .TableOfContents }}{{ .Content }}`,
};

/** 600 words, four references, three diagrams, a game of up to 80 plies and a mate in one. */
function lesson(pick, number, puzzle) {
  const { moves, fens } = randomGame(pick, 80);
  const pgn = moves.map((move, ply) => (ply % 2 ? move : `${ply / 2 + 1}. ${move}`)).join(" ");
  const fenced = (kind, text) => `\`\`\`${kind}\n${text}\n\`\`\`\n\n`;
  const boards = [10, 25, 40].map((ply) => fenced("diagram", `fen: ${fens[ply] ?? fens.at(-1)}`));
  boards.push(fenced("game", pgn) + fenced("puzzle", `fen: ${puzzle}\nmate: 1\nunique: false`));
  const prose = () => Array.from({ length: 150 }, () => pick(VOCABULARY)).join(" ");
  const sections = boards.map(
    (board, index) => `## Step ${index + 1}\n\n${prose()} (FIDE ${pick(CITED)}).\n\n${board}`,
  );
  return `---\ntitle: Lesson ${number}\n---\n\n${sections.join("")}`;
}

/** $COURSES names a folder that already holds `course1000` and `course10000`, to measure those instead. */
export function course(lessons) {
  const site = join(process.env.COURSES ?? SCRATCH, `course${lessons}`);
  if (existsSync(join(site, "hugo.toml"))) return site;
  const pick = picker(1);
  const mates = beforeMates(pick, 1);
  const puzzles = Array.from({ length: 200 }, () => mates.next().value);
  for (let number = 0; number < lessons; number++) {
    const chapter = join(site, `content/chapter-${Math.floor(number / CHAPTER_SIZE)}`);
    write(join(chapter, "_index.md"), "---\ntitle: Chapter\n---\n");
    write(join(chapter, `lesson-${number}.md`), lesson(pick, number, pick(puzzles)));
  }
  for (const [name, text] of Object.entries(HUGO_SITE)) write(join(site, name), text);
  return site;
}

/** Medians for each program. They take turns, and each run writes to a new folder. */
function race(site, runs, flags = []) {
  const outputs = join(SCRATCH, "builds");
  const results = { tabiya: [], hugo: [] };
  rmSync(outputs, { recursive: true, force: true });
  for (let run = 0; run < runs; run++) {
    timed("sync", []);
    results.tabiya.push(timed(TABIYA, ["build", site, ...flags, "--no-cache", "-o", join(outputs, `tabiya-${run}`)]));
    timed("sync", []);
    results.hugo.push(timed("hugo", ["--quiet", "--noBuildLock", "-s", site, "-d", join(outputs, `hugo-${run}`)]));
  }
  rmSync(outputs, { recursive: true });
  const summary = (all) => ({
    seconds: median(all.map((one) => one.seconds)),
    mebibytes: median(all.map((one) => one.mebibytes)),
  });
  return [summary(results.tabiya), summary(results.hugo)];
}

const shown = ({ seconds, mebibytes }) => `${seconds.toFixed(2)} s, ${mebibytes.toFixed(0)} MiB`;

export function builds() {
  const [small, smallHugo] = race(course(1000), 7);
  report(
    "Cold build, 1,000 lessons",
    shown(small),
    `Hugo: ${shown(smallHugo)}`,
    `${(small.seconds / smallHugo.seconds).toFixed(2)} of its time`,
  );
  const [large, largeHugo] = race(course(10000), 3);
  report(
    "Cold build, 10,000 lessons",
    shown(large),
    `Hugo: ${shown(largeHugo)}`,
    `${(large.seconds / largeHugo.seconds).toFixed(2)} of its time, ${(large.mebibytes / largeHugo.mebibytes).toFixed(2)} of its memory`,
  );
}

export function cards() {
  const [ours, hugo] = race(course(1000), 5, ["--base-url", "https://example.org/"]);
  const ratio = `${(ours.seconds / hugo.seconds).toFixed(1)} times its time`;
  report("The 1,000 with cold social cards", shown(ours), `Hugo, with none: ${shown(hugo)}`, ratio);
}
