/** An exercise's name in storage. It holds what is asked and nothing else, so it survives edits around it. */

import { findAll } from "../dom.ts";

/** Such as `puzzle:6k1/5ppp/8/8/8/8/8/3R2K1 w - -:mate 1`. The position has no move counters. */
export const identity = (kind: string, fen: string, task: string): string =>
  `${kind}:${fen.split(" ", 4).join(" ")}:${task}`;

/** The task is the mate, or else the solver's moves in the main line. Ask before a move changes `data-fen`. */
export function puzzleIdentity(figure: HTMLElement): string {
  const { fen = "", mate } = figure.dataset;
  const solversMoves = (): string[] =>
    findAll(figure, ".solution .moves > [data-move]").flatMap(({ dataset }, ply) => (ply % 2 ? [] : `${dataset.move}`));
  return identity("puzzle", fen, mate ? `mate ${mate}` : solversMoves().join(" "));
}
