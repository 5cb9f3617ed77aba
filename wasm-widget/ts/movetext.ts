/** Moves as they are written down: their numbers, their piece letters and their lines. */

import type { Move, Position } from "./rules.ts";

const ENGLISH = "KQRBN";

/** "12." or "12...", for the move that is next in this position. */
export const moveNumber = ({ fen, turn }: Position): string => `${fen.split(" ")[5]}${turn === "w" ? "." : "..."}`;

/** SAN with `letters` for K, Q, R, B and N. The king may have two. */
export const inLetters = (san: string, letters: string): string =>
  san.replace(/[KQRBN]/g, (letter) =>
    letter === "K" ? letters.slice(0, -4) : letters.slice(-5).charAt(ENGLISH.indexOf(letter)),
  );

/** One item for each move, with its number where PGN wants one, and then whatever `noteAfter` gives for its index. */
export function movetext(moves: readonly Move[], letters = ENGLISH, noteAfter = (_index: number) => ""): string[] {
  let isInterrupted = true;
  return moves.map(({ before, san }, index) => {
    const number = isInterrupted || before.turn === "w" ? `${moveNumber(before)} ` : "";
    const note = noteAfter(index);
    isInterrupted = note !== "";
    return number + inLetters(san, letters) + note;
  });
}

/** Lines of at most `width`, which break between items and never inside one. */
export function wrapped(items: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const fits = lines.length > 0 && `${lines.at(-1)} ${item}`.length <= width;
    lines.push(fits ? `${lines.pop()} ${item}` : item);
  }
  return lines;
}
