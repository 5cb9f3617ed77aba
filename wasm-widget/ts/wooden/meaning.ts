/** Which square the reader means by a point where a piece stands in front of another square. */
import type { BoardState, Square } from "../board/state.ts";

export interface Overlap {
  /** The square of the piece in front. */
  body: Square;
  /** The square behind it. */
  ground: Square;
  /** How far the point is from the middle of that square, in squares. */
  offCentre: number;
}

/** Twice the size of a dot, which shows through the piece. */
const AROUND_MARK = 0.3;
const BULLSEYE = 0.16;

/**
 * The one that the reader can act on wins. On a tie the piece does, except over the middle of the square, so that
 * every square can be reached from any angle.
 */
export function bodyOrGround({ body, ground, offCentre }: Overlap, state: BoardState): Square {
  const { movable, selected, targets, marks } = state;
  const isMarked = (square: Square): boolean =>
    targets.includes(square) || marks.some(({ kind, to }) => to === square && (kind === "dot" || kind === "star"));
  const isUsable = (square: Square): boolean => movable.includes(square) || isMarked(square);
  if (isUsable(ground) && !isUsable(body)) return ground;
  // The piece in hand may be tried on any square, to hear why it cannot go there.
  if (isUsable(body) && !isUsable(ground) && body !== selected) return body;
  return offCentre < (isMarked(ground) ? AROUND_MARK : BULLSEYE) ? ground : body;
}
