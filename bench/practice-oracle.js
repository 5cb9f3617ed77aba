// Outside opinions on a position: Syzygy tables up to four pieces, and native Stockfish above.

import { spawn } from "node:child_process";
import { on } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { makeSquare } from "chessops";
import { makeFen } from "chessops/fen";
import { makeSan } from "chessops/san";
import { ROOT } from "./measure.js";
import { positionAfter, startUci, widget } from "./reviewers.js";

const NODES = { first: 100_000, doubtful: 2_000_000 };
const [LEVEL, WON] = [50, 300];

export function startOracle(syzygyFolder) {
  const python = spawn(join(ROOT, ".tools/python/bin/python"), [join(ROOT, "bench/syzygy.py"), syzygyFolder]);
  const lines = on(createInterface(python.stdout), "line");
  const native = startUci("stockfish");

  /** For the side to move: 1, 0 or -1, or NaN where Stockfish cannot tell. */
  async function result(fen, nodes = NODES.first) {
    if (positionAfter({ fen, moves: [] }).board.occupied.size() <= 4) {
      python.stdin.write(`${fen}\n`);
      return Number((await lines.next()).value[0]);
    }
    const { score } = await widget.assessment(native.uci, { fen, moves: [] }, `nodes ${nodes}`);
    if (Math.abs(score) <= LEVEL || Math.abs(score) >= WON) return Math.abs(score) >= WON ? Math.sign(score) : 0;
    return nodes === NODES.first ? result(fen, NODES.doubtful) : Number.NaN;
  }

  /** Every legal move, with its result for the mover. Pawns promote to a queen. */
  async function moves(fen) {
    const position = positionAfter({ fen, moves: [] });
    const valued = [];
    for (const [from, targets] of position.allDests()) {
      for (const to of targets) {
        const promotes = position.board.pawn.has(from) && /[18]/.test(makeSquare(to));
        const move = { from, to, promotion: promotes ? "queen" : undefined };
        const after = position.clone();
        after.play(move);
        const next = makeFen(after.toSetup());
        valued.push({ san: makeSan(position, move), fen: next, result: 0 - (await result(next)) });
      }
    }
    return valued;
  }

  return {
    result,
    deepResult: (fen) => result(fen, NODES.doubtful),
    moves,
    stop: () => python.kill() && native.stop(),
  };
}
