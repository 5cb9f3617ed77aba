/** An engine as the adviser. A glance is enough to accept a move, but only a longer look may refuse one. */

import { lineOf } from "../play/line.ts";
import { winningChances } from "../play/review.ts";
import { type Move, play } from "../rules.ts";
import type { Assessment, Line } from "../searches.ts";
import { type Adviser, movesLeft, type Opinion, runOf, type Setting } from "./adviser.ts";

/** A check confirms a plain blunder while the pupil waits. Anything less plain gets a study. */
export type Effort = "glance" | "check" | "study";

export interface Engine {
  /** At least the best move, and at most `count`, best first. */
  best(line: Line, effort: Effort, count: number): Promise<Assessment[]>;
  /** The smallest loss of winning chances on which its word is taken. */
  readonly margin: number;
  /** Whether its scores tell a won position from a drawn one, and not just a better from a worse. */
  readonly knowsResults: boolean;
}

/** In hundredths of a pawn. */
const WON = 250;
const LEVEL = 60;
const MATE = 100_000;
const isMate = (score: number): boolean => Math.abs(score) > MATE / 2;
const movesToMate = (score: number): number => (score > MATE / 2 ? Math.ceil((MATE - score) / 2) : Infinity);

/** The moves that the engine cannot tell from its best. */
function equals(found: Assessment[]): string[] {
  const top = found[0]?.score ?? 0;
  const slack = isMate(top) ? 0 : Math.max(15, Math.abs(top) / 12);
  return found.flatMap(({ best, score }) => (best && top - score <= slack ? best : []));
}

export function byEngine(setting: Setting, engine: Engine): Adviser {
  const { task, start, referee } = setting;
  const isDraw = task.goal === "draw";
  /** An advantage that need only be kept may be a small one. */
  const isAdvantage = task.goal === "win" && task.within !== undefined;
  const positionAfter = (moves: readonly Move[]) => moves.at(-1)?.after ?? start;
  const answers = new Map<string, Assessment[]>();

  /** Scores for the pupil. A study, once made, also answers for a shorter look. */
  async function look(moves: readonly Move[], effort: Effort): Promise<{ score: number; moves: string[] }> {
    const [line, isPupils] = [lineOf(start, moves), positionAfter(moves).turn === task.side];
    const key = (depth: Effort): string => `${depth} ${moves.map((move) => move.uci)}`;
    const count = isPupils || effort !== "glance" ? 1 : isDraw ? 3 : 2;
    const found = answers.get(key("study")) ?? answers.get(key(effort)) ?? (await engine.best(line, effort, count));
    answers.set(key(effort), found);
    const spelt = equals(found).map((move) => play(positionAfter(moves), move).uci);
    return { score: (found[0]?.score ?? 0) * (isPupils ? 1 : -1), moves: spelt };
  }

  const isAmple = (score: number): boolean => engine.knowsResults && score >= (isDraw ? -LEVEL : WON);
  const isHopeless = (score: number): boolean => engine.knowsResults && score <= (isDraw ? -WON : LEVEL);
  const loss = (before: number, after: number): number => winningChances(before) - winningChances(after);

  /** Whether the goal has gone, by small steps or by a slip that the engine saw late. */
  async function isGone(score: number): Promise<boolean> {
    if (isAdvantage || !isHopeless(score)) return false;
    return loss((await look([], "study")).score, score) >= engine.margin;
  }

  /** Whether the last move took the goal from safe to hopeless. */
  async function isBlunder(moves: readonly Move[]): Promise<boolean> {
    if (!isHopeless((await look(moves, "glance")).score)) return false;
    const before = await look(moves.slice(0, -1), "glance");
    if (!isAmple(before.score) || before.moves[0] === moves.at(-1)?.uci) return false;
    return isHopeless((await look(moves, "check")).score);
  }

  function spoiling(score: number): string {
    if (score <= -WON) return "engine_loses";
    if (isDraw) return "engine_worse";
    return engine.knowsResults && Math.abs(score) <= LEVEL ? "engine_draws" : "engine_slips";
  }

  async function flawOf(moves: readonly Move[], effort: Effort): Promise<string | undefined> {
    const { score } = await look(moves, effort);
    const left = task.goal === "mate" ? movesLeft(setting, moves) : undefined;
    const isLate = left !== undefined && movesToMate(score) > left;
    if (isAmple(score) && !isLate) return undefined;

    const before = await look(moves.slice(0, -1), effort);
    const margin = effort === "glance" ? engine.margin / 2 : engine.margin;
    const isSpoilt = !isAmple(score) && (loss(before.score, score) >= margin || (await isGone(score)));
    if (effort === "study" && before.moves[0] === moves.at(-1)?.uci) return undefined;
    if (isSpoilt) return spoiling(score);
    return isLate && movesToMate(before.score) <= left + 1 ? "engine_slow" : undefined;
  }

  async function opinion(moves: readonly Move[]): Promise<Opinion> {
    if (positionAfter(moves).turn === task.side) {
      const found = await look(moves, "study");
      const flaw = (await isGone(found.score)) ? "slipped" : undefined;
      // The move that led here must not pass at a glance again.
      if (flaw && moves.length > 1) await look(moves.slice(0, -1), "study");
      return { flaw, moves: found.moves, isExact: false };
    }
    if (moves.length > 0 && (await isBlunder(moves))) {
      const found = await look(moves, "check");
      return { flaw: spoiling(found.score), moves: found.moves, isExact: false, wasSafe: true };
    }
    const flaw = moves.length > 0 && (await flawOf(moves, "glance")) ? await flawOf(moves, "study") : undefined;
    const replies = (await look(moves, flaw ? "study" : "glance")).moves;
    const pressing = isDraw && !flaw ? await referee.ask("mostPressing", runOf(setting, moves), replies) : replies;
    return { flaw, moves: pressing, isExact: false };
  }

  return {
    prepare: () => Promise.all([look([], "glance"), referee.ask("end", runOf(setting, []))]),
    opinion,
    ponder: (moves) => look(moves, "glance"),
  };
}
