/** What the author has made so far. */

import type { Color, Mark, Square } from "../board/state.ts";
import { attempt, type Move, positionOf } from "../rules.ts";

export type Kind = "diagram" | "game" | "puzzle" | "explore";

export interface Notes {
  marks: Mark[];
  comment: string;
}

export interface Draft {
  fen: string;
  /** In coordinates. */
  moves: string[];
  /** For the start and after each move. */
  notes: Notes[];
  /** How many of the moves the board shows. */
  ply: number;
  goal: Square[];
  /** `null` until the author flips the board. */
  orientation: Color | null;
  kind: Kind;
  caption: string;
  /** Empty, or the N of "mate in N". */
  mate: string;
}

const NO_NOTES: Notes = { marks: [], comment: "" };

export const blankDraft = (fen: string): Draft => ({
  fen,
  moves: [],
  notes: [],
  ply: 0,
  goal: [],
  orientation: null,
  kind: "diagram",
  caption: "",
  mate: "",
});

export const notesAt = (draft: Draft, ply: number): Notes => draft.notes[ply] ?? NO_NOTES;

export const withNotes = (draft: Draft, ply: number, change: Partial<Notes>): Partial<Draft> => ({
  notes: Array.from({ length: draft.moves.length + 1 }, (_, at) => ({
    ...notesAt(draft, at),
    ...(at === ply && change),
  })),
});

/** The side at the bottom of a block that does not say. */
export const usualOrientation = ({ kind, fen }: Draft): Color => (kind === "puzzle" ? positionOf(fen).turn : "w");

/** The moves, as far as they are legal. */
export function lineOf({ fen, moves }: Draft): Move[] {
  const line: Move[] = [];
  for (const uci of moves) {
    const move = attempt(line.at(-1)?.after ?? positionOf(fen), uci);
    if (move.kind !== "legal") break;
    line.push(move);
  }
  return line;
}
