/** The two engines as reviewers: how long each looks, and how far it is trusted. `bench/review.js` measures both. */

import type { Assessment, Line } from "../searches.ts";
import type { Analyst } from "./review.ts";
import { assessment, bestLines, type Uci } from "./uci.ts";

const BUILT_IN_POSITIONS = { glance: 8_000, study: 500_000 };
const STOCKFISH_NODES = { glance: 3_000, study: 150_000 };

export const builtInAnalyst = (search: (line: Line, positions: number) => Promise<Assessment>): Analyst => ({
  margin: 0.35,
  assess: (line, effort) => search(line, BUILT_IN_POSITIONS[effort]),
});

export const stockfishAnalyst = (uci: Uci): Analyst => ({
  margin: 0.25,
  assess: (line, effort) => assessment(uci, line, `nodes ${STOCKFISH_NODES[effort]}`),
  studyTwo: (line) => bestLines(uci, line, `nodes ${2 * STOCKFISH_NODES.study}`, 2),
});
