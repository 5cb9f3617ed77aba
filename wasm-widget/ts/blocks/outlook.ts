/** Asks whether a board's stars can still be reached. One worker serves all the boards of a page, in turn. */

import type { Square } from "../board/state.ts";
import type { Position } from "../rules.ts";
import { Searcher } from "../searcher.ts";

const searcher = new Searcher();
let asked: Promise<unknown> = Promise.resolve();

/** The answer is missing if the search was too long, could not be loaded or is no longer wanted. */
export function outlookOf(position: Position, alone: boolean, stars: Square[], isWanted: () => boolean) {
  const ask = () => (isWanted() ? searcher.ask("outlook", position.setup, position.medieval, alone, stars) : undefined);
  const answer = asked.then(ask).catch(() => void searcher.stop());
  asked = answer;
  return answer;
}
