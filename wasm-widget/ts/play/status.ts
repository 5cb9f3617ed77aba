/** What the status line says of a game. */

import { play } from "../rules.ts";
import { cited, consequence, numbered } from "../speech.ts";
import { t } from "../strings.ts";
import type { GameRecord } from "./record.ts";
import { standing } from "./referee.ts";

/** Why the reader may claim a draw, if they may. */
export function groundsForClaim(game: GameRecord): string | undefined {
  const { claim } = standing(game.start, game.moves);
  if (!claim || game.result || !game.isReaders(game.position.turn)) return undefined;
  const reason = t(`ending.${claim.key}`);
  const sentence = claim.move
    ? t("play.may_claim_by", { reason, move: numbered(play(game.position, claim.move)) })
    : t("play.may_claim", { reason });
  return cited(sentence, claim.article);
}

function whoseTurn(game: GameRecord): string {
  const { turn } = game.position;
  if (!game.hasEngine) return `${t(`board.${turn}_to_move`)}.`;
  return t(game.isReaders(turn) ? "play.your_move" : "play.thinking");
}

/** The last move, then the result or whose turn it is. `prompt` stands in for the turn. */
export function statusOf(game: GameRecord, prompt = whoseTurn(game)): string {
  const { result } = game;
  const last = game.moves.at(-1);
  const outcome = t(`play.${result?.winner ? `${result.winner}_wins` : "draw"}`);
  const news = result
    ? [cited(`${outcome}: ${t(`ending.${result.key}`)}`, result.article)]
    : [last && consequence(last), prompt, groundsForClaim(game)];
  return [last && `${numbered(last)}.`, ...news].filter(Boolean).join(" ");
}
