/** The engine module's answers as plain values, which a worker can post. */

import * as wasm from "../pkg/engine.js";

/** A position with its past, which repetition depends on. */
export interface Line {
  fen: string;
  /** In coordinates. */
  moves: readonly string[];
}

export interface Assessment {
  /** In coordinates. Missing when the game is over. */
  best: string | undefined;
  /** For the side to move, in hundredths of a pawn. A mate is worth more than any material. */
  score: number;
}

function given<Answer>(answer: Answer | undefined): Answer {
  if (answer === undefined) throw new Error("The engine cannot search this position");
  return answer;
}

export const searches = {
  choose: ({ fen, moves }: Line, level: number, seed: number): string =>
    given(wasm.choose(fen, moves.join(" "), level, seed)),

  assess({ fen, moves }: Line, positions: number): Assessment {
    const { best, score } = given(wasm.assess(fen, moves.join(" "), positions));
    return { best, score };
  },

  perft(fen: string, depth: number): { lines: bigint; checkmates: bigint } {
    const { lines, checkmates } = given(wasm.perft(fen, depth));
    return { lines, checkmates };
  },

  outlook: wasm.outlook,
};

export type Searches = typeof searches;
