// Holds the review after a game against native Stockfish. docs/engines.md gives the method.
// Name `builtin` or `stockfish` to measure only that reviewer.

import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { INITIAL_FEN, makeFen } from "chessops/fen";
import { built, ROOT, report, SCRATCH, siteOf, write } from "./measure.js";
import { ENGINE_MODULE, gamesIn, positionAfter, reviewed, spelled, startUci, widget } from "./reviewers.js";

const { assessment, bestLines, builtInAnalyst, searches, stockfishAnalyst, winningChances, worstMoves } = widget;
const SEEDED_GAMES = 50;
const LONGEST_GAME = 100;
const JUDGE_NODES = 1_000_000;
/** A better move gains at least this, in hundredths of a pawn. */
const SMALLEST_GAIN = 50;
/** Lichess's line for a blunder, in winning chances. */
const BLUNDER = 0.3;
const REQUIRED_AGREEMENT = 0.98;

/** A pupil, played by built-in level 1, 2 or 3, against level 1 or 2. Only the pupil's moves are reviewed. */
function seededGame(seed) {
  const line = { fen: INITIAL_FEN, moves: [] };
  const isPupils = (ply) => ply % 2 === seed % 2;
  while (line.moves.length < LONGEST_GAME && !positionAfter(line).isEnd()) {
    const level = 1 + (isPupils(line.moves.length) ? seed % 3 : (seed >> 1) % 2);
    line.moves.push(spelled(line, searches.choose(line, level, seed)));
  }
  return { name: `seed ${seed}`, ...reviewed(line, isPupils) };
}

const digest = (bytes) => createHash("sha1").update(bytes).digest("hex");

/** Keeps an engine's answers between runs. Each search starts from an empty table, so it would answer alike. */
function remembering(engine, search) {
  return async (...question) => {
    const file = join(SCRATCH, "review-answers", engine, digest(JSON.stringify(question)));
    if (!existsSync(file)) write(file, JSON.stringify(await search(...question)));
    return JSON.parse(readFileSync(file, "utf8"));
  };
}

const site = built(siteOf("review", "```play\nengine: stockfish\n```\n"));
const liteScript = join(site, "tabiya/vendor/stockfish/stockfish-19-lite-single.js");
// The script is CommonJS, and lies below a package.json that says otherwise.
write(join(site, "package.json"), "{}");
const [native, lite] = [startUci("stockfish"), startUci("node", [liteScript])];
const judge = remembering("judge", native.uci);

/** Suspected at 5,000 nodes, and confirmed at 50,000. */
async function isBlunderAt(game, ply, move) {
  async function loss(nodes) {
    const top = await assessment(judge, game.lineTo(ply), `nodes ${nodes}`);
    if (top.best === move) return 0;
    const { score } = await assessment(judge, game.lineTo(ply), `nodes ${nodes} searchmoves ${move}`);
    return winningChances(top.score) - winningChances(score);
  }
  return (await loss(5_000)) >= BLUNDER / 2 && (await loss(50_000)) >= BLUNDER;
}

/** Why the judge rejects this advice, if it does. One search weighs the two moves against each other. */
async function objection(game, { ply, better }) {
  const pair = [better, game.moves[ply]];
  const weighed = await bestLines(judge, game.lineTo(ply), `nodes ${JUDGE_NODES} searchmoves ${pair.join(" ")}`, 2);
  const [advised, played] = pair.map((move) => weighed.find(({ best }) => best === move)?.score);
  const isBlunder = await isBlunderAt(game, ply, better);
  if (advised - played >= SMALLEST_GAIN && !isBlunder) return null;
  const fen = makeFen(positionAfter(game.lineTo(ply)).toSetup());
  return `${game.name}, ${fen}: played ${pair[1]} ${played}, advised ${better} ${advised}${isBlunder ? ", a blunder" : ""}`;
}

const games = [
  ...gamesIn(readFileSync(join(ROOT, "content/data/games.pgn"), "utf8")),
  ...Array.from({ length: SEEDED_GAMES }, (_, seed) => seededGame(seed)),
];
const analysts = {
  builtin: builtInAnalyst(remembering(digest(ENGINE_MODULE), searches.assess)),
  stockfish: stockfishAnalyst(remembering("lite", lite.uci)),
};
const share = (part, whole) => `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;

async function measure(name) {
  const count = { advice: 0, agreed: 0, blunders: 0, places: 0, named: 0, marred: 0, helped: 0 };
  const reviews = new Map();
  for (const game of games) {
    reviews.set(game, await worstMoves(game, analysts[name]));
    for (const advice of reviews.get(game)) {
      const why = await objection(game, advice);
      if (why) console.error(`${name}: ${why}`);
      count.advice += 1;
      count.agreed += Number(!why);
    }
    console.error(`${game.name}: ${count.agreed} of ${count.advice} so far`);
  }
  report(`Review by ${name}: advice that the judge agrees with`, share(count.agreed, count.advice), "", "");

  for (const [game, advice] of reviews) {
    const blunders = [];
    for (const ply of game.plies) if (await isBlunderAt(game, ply, game.moves[ply])) blunders.push(ply);
    const named = advice.filter(({ ply }) => blunders.includes(ply)).length;
    count.blunders += blunders.length;
    count.places += Math.min(3, blunders.length);
    count.named += named;
    count.marred += Number(blunders.length > 0);
    count.helped += Number(named > 0);
  }
  report(`Of ${count.blunders} blunders, at most three a game: named`, share(count.named, count.places), "", "");
  report("Games with a blunder in which one is named", share(count.helped, count.marred), "", "");
  // Silence would agree with any judge.
  if (count.agreed < REQUIRED_AGREEMENT * count.advice || 2 * count.named < count.places) process.exitCode = 1;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(analysts)) await measure(name);
native.stop();
lite.stop();
