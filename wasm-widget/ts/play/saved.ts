/** A board's game and menus in storage, which every tab of the site shares. */

import { findAll } from "../dom.ts";
import { attempt, type Position } from "../rules.ts";
import { recall, remember } from "../storage.ts";
import type { Menus } from "./menus.ts";
import { DECISIONS, GameRecord } from "./record.ts";
import type { Advice } from "./review.ts";

/** The first had no number, and only `fen`, `moves`, `opponent` and `side`. */
const FORMAT = 2;

export class SavedGame {
  readonly #name: string;
  readonly #start: Position;
  readonly #menus: Menus;
  /** What storage held when this tab last looked. */
  #seen = "";

  constructor(figure: HTMLElement, start: Position, menus: Menus) {
    // The name survives edits elsewhere on the page.
    const page = location.pathname.replace(/index\.html$/, "");
    this.#name = `game:${page}#${figure.id || findAll(document, '[data-tabiya="play"]').indexOf(figure)}`;
    this.#start = start;
    this.#menus = menus;
  }

  write({ moves, settings, date, decision, advice }: GameRecord): void {
    const game = { fen: this.#start.fen, moves: moves.map((move) => move.uci), ...settings, date, decision, advice };
    remember(this.#name, { format: FORMAT, ...game, next: this.#menus.chosen });
    // Read back, since storage may have refused it.
    this.#seen = JSON.stringify(recall(this.#name));
  }

  /** The stored game, as far as its moves are legal, unless this tab has seen it already. Sets the menus too. */
  readNewer(): GameRecord | undefined {
    const stored = recall(this.#name) as Record<string, unknown> | null;
    if (JSON.stringify(stored) === this.#seen) return undefined;
    this.#seen = JSON.stringify(stored);
    if (stored?.fen !== this.#start.fen || !Array.isArray(stored.moves)) return undefined;

    const game = new GameRecord(this.#start, this.#menus.offered(stored));
    this.#menus.show(this.#menus.offered(stored.next ?? stored));
    for (const uci of stored.moves) {
      const move = attempt(game.position, `${uci}`);
      if (move.kind !== "legal" || !move.piece || game.result) break;
      game.add(move);
    }
    const decision = DECISIONS.find((known) => known === stored.decision);
    if (decision) game.decide(decision);
    if (typeof stored.date === "string" && !game.isUntouched) game.date = stored.date;
    const fits = (advice: Advice | null): boolean => {
      const played = game.moves[advice?.ply ?? -1];
      return !!played?.before && attempt(played.before, `${advice?.better}`).kind === "legal";
    };
    if (game.result && Array.isArray(stored.advice) && stored.advice.every(fits)) game.advice = stored.advice;
    return game;
  }
}
