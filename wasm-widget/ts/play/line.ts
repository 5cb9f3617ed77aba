import type { Move, Position } from "../rules.ts";
import type { Line } from "../searches.ts";

/** For an engine. Nothing before castling can recur, and leaving it out spares the two ways of writing it. */
export function lineOf(start: Position, moves: readonly Move[]): Line {
  const first = moves.findLastIndex((move) => move.san.startsWith("O")) + 1;
  return { fen: (moves[first - 1]?.after ?? start).fen, moves: moves.slice(first).map((move) => move.uci) };
}
