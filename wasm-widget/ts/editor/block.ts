/** A draft as the fenced block that a lesson would hold. */

import type { Mark, MarkKind } from "../board/state.ts";
import { movetext, wrapped } from "../movetext.ts";
import { type Draft, lineOf, type Notes, notesAt, usualOrientation } from "./draft.ts";

export interface Site {
  /** The position that needs no `fen`. */
  initial: string;
  /** What the site's lessons write for K, Q, R, B and N. */
  letters: string;
}

const LINE_WIDTH = 72;

/** A game or a puzzle holds its moves. The other kinds show what the board shows. */
export const holdsMoves = ({ kind }: Draft): boolean => kind === "game" || kind === "puzzle";

const squaresOf = ({ kind, from, to }: Mark): string => (kind === "arrow" ? from + to : from);

function optionOf(marks: Mark[], kind: MarkKind): string {
  const word = (mark: Mark): string => squaresOf(mark) + (mark.value === "green" ? "" : `:${mark.value}`);
  return marks
    .filter((mark) => mark.kind === kind)
    .map(word)
    .join(" ");
}

function commentOf({ comment, marks }: Notes): string {
  const command = (name: string, kind: MarkKind): string => {
    const drawn = marks.filter((mark) => mark.kind === kind);
    const words = drawn.map((mark) => mark.value.charAt(0).toUpperCase() + squaresOf(mark));
    return words.length > 0 ? `[%${name} ${words.join(",")}]` : "";
  };
  // PGN has no way to write a brace in a comment.
  const text = comment.trim().replaceAll("{", "(").replaceAll("}", ")");
  const parts = [text, command("cal", "arrow"), command("csl", "frame")].filter(Boolean);
  return parts.length > 0 ? ` {${parts.join(" ")}}` : "";
}

export function blockOf(draft: Draft, site: Site): string {
  const { kind, fen, orientation } = draft;
  const commentAfter = (index: number): string => (holdsMoves(draft) ? commentOf(notesAt(draft, index + 1)) : "");
  const line = holdsMoves(draft) ? lineOf(draft) : lineOf(draft).slice(0, draft.ply);
  const moves = wrapped(movetext(line, site.letters, commentAfter), LINE_WIDTH);
  const { marks } = notesAt(draft, holdsMoves(draft) ? 0 : draft.ply);
  const options = {
    fen: fen !== site.initial && fen,
    moves: !holdsMoves(draft) && moves.join("\n  "),
    mate: kind === "puzzle" && draft.mate,
    goal: kind === "explore" && draft.goal.join(" "),
    orientation: orientation && orientation !== usualOrientation(draft) && (orientation === "w" ? "white" : "black"),
    arrows: optionOf(marks, "arrow"),
    highlight: optionOf(marks, "frame"),
    caption: draft.caption.trim(),
  };
  const head = Object.entries(options).flatMap(([key, value]) => (value ? [`${key}: ${value}`] : []));
  const body = holdsMoves(draft) ? moves : [];
  const gap = head.length > 0 && body.length > 0 ? [""] : [];
  return [`\`\`\`${kind}`, ...head, ...gap, ...body, "```", ""].join("\n");
}
