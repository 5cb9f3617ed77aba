/** A game in progress: its moves and result, in storage and as PGN. */

import type { Color } from "../board/state.ts";
import { movetext, wrapped } from "../movetext.ts";
import { attempt, type Ending, type Move, type Position, play, standing } from "../rules.ts";
import { recall, remember } from "../storage.ts";

export interface Result extends Ending {
  winner: Color | null;
}

export interface Settings {
  /** "builtin:2", "stockfish:3" or "friend". */
  opponent: string;
  side: string;
}

const INITIAL_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const otherSide = (side: string): Color => (side === "w" ? "b" : "w");

export class GameRecord {
  readonly start: Position;
  moves: Move[] = [];
  result: Result | null = null;
  readonly #storageName: string;

  constructor(start: Position, storageName: string) {
    this.start = start;
    this.#storageName = storageName;
  }

  get position(): Position {
    return this.moves.at(-1)?.after ?? this.start;
  }

  add(move: Move): void {
    this.moves.push(move);
    const { ending } = standing(this.start, this.moves);
    this.result = ending && { ...ending, winner: ending.key === "checkmate" ? move.before.turn : null };
  }

  rewindTo(plies: number): void {
    this.moves = this.moves.slice(0, plies);
    this.result = null;
  }

  /** It is only a draw if the other side could never have mated. */
  resign(loser: string): void {
    const winner = otherSide(loser);
    const canMate = standing(this.start, this.moves).canMate.includes(winner);
    this.result = { key: "resignation", article: "5.1.2", winner: canMate ? winner : null };
  }

  agreeDraw(): void {
    this.result = { key: "agreement", article: "5.2.3", winner: null };
  }

  claimDraw(): void {
    const { claim } = standing(this.start, this.moves);
    if (claim?.move) this.add(play(this.position, claim.move));
    if (claim) this.result ??= { ...claim, winner: null };
  }

  save(settings: Settings): void {
    const isWorthKeeping = this.moves.length > 0 && !this.result;
    const moves = this.moves.map((move) => move.uci);
    remember(this.#storageName, isWorthKeeping ? { fen: this.start.fen, moves, ...settings } : null);
  }

  /** Replays a stored game for as long as its moves are legal, and returns its settings. */
  restore(): Partial<Settings> {
    const stored = (recall(this.#storageName) ?? {}) as Partial<Settings> & { fen?: unknown; moves?: unknown };
    if (stored.fen !== this.start.fen || !Array.isArray(stored.moves)) return {};
    for (const uci of stored.moves) {
      const move = attempt(this.position, `${uci}`);
      if (move.kind !== "legal" || !move.piece || this.result) break;
      this.add(move);
    }
    return stored;
  }

  pgn(white: string, black: string): string {
    const score = this.result ? ({ w: "1-0", b: "0-1", draw: "1/2-1/2" }[this.result.winner ?? "draw"] as string) : "*";
    const date = new Date().toLocaleDateString("sv").replaceAll("-", ".");
    const setUp = this.start.fen === INITIAL_FEN ? {} : { SetUp: "1", FEN: this.start.fen };
    const tags = {
      Event: "Casual game",
      Site: "?",
      Date: date,
      Round: "-",
      White: white,
      Black: black,
      Result: score,
      ...setUp,
    };
    const header = Object.entries(tags).map(([name, value]) => `[${name} ${JSON.stringify(value)}]\n`);
    return `${header.join("")}\n${wrapped([...movetext(this.moves), score], 79).join("\n")}\n`;
  }
}
