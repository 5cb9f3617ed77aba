/** The two engines as judges of a practice position: how long each looks, and how far it is trusted. */

import { bestLines, type Uci } from "../play/uci.ts";
import type { Searcher } from "../searcher.ts";
import type { Engine } from "./by-engine.ts";

const STOCKFISH_NODES = { glance: 60_000, check: 120_000, study: 400_000 };
const BUILT_IN_POSITIONS = { glance: 100_000, check: 200_000, study: 600_000 };

export const stockfishEngine = (uci: Uci): Engine => ({
  best: (line, effort, count) => bestLines(uci, line, `nodes ${STOCKFISH_NODES[effort]}`, count),
  margin: 0.2,
  knowsResults: true,
});

export const builtInEngine = (searcher: Pick<Searcher, "ask">): Engine => ({
  best: async (line, effort) => [await searcher.ask("assess", line, BUILT_IN_POSITIONS[effort])],
  margin: 0.35,
  knowsResults: false,
});
