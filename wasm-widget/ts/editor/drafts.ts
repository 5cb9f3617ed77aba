/** The draft through time: every change that the author can make to it, and undo. */

import type { Move } from "../rules.ts";
import { type Draft, lineOf, notesAt, withNotes } from "./draft.ts";
import { History, runOfTyping, type Steps } from "./history.ts";

/** How the work is shown and offered. Undo leaves these alone. */
type Settings = Pick<Draft, "kind" | "mate" | "orientation">;

/** Without the moves that are not legal, and with notes for the start and each move. */
function tidied(draft: Draft): Draft {
  const moves = lineOf(draft).map(({ uci }) => uci);
  const notes = Array.from({ length: moves.length + 1 }, (_, ply) => notesAt(draft, ply));
  return { ...draft, moves, notes, ply: Math.max(0, Math.min(draft.ply, moves.length)) };
}

export class Drafts {
  current: Draft;
  readonly history: History<Draft>;
  /** Told how many moves a change of position cost. */
  onChange: (movesDropped: number) => void = () => undefined;

  constructor(draft: Draft, steps?: Steps<Draft>) {
    this.current = tidied(draft);
    this.history = new History(steps);
  }

  /** A change that Undo takes back. */
  edit(change: Partial<Draft>, run?: string): void {
    const [before, wanted] = [this.current, { ...this.current, ...change }];
    const after = tidied(wanted);
    if (JSON.stringify(after) !== JSON.stringify(before)) this.history.record({ before, after }, run);
    this.current = after;
    this.onChange(wanted.moves.length - after.moves.length);
  }

  /** A change of view. */
  adjust(change: Partial<Settings & Pick<Draft, "ply">>): void {
    this.history.endRun();
    this.#show({ ...this.current, ...change });
  }

  /** Moves and marks belong to the position they were made in. */
  startFrom(fen: string): void {
    this.edit({ fen, moves: [], notes: [], goal: [] });
  }

  /** Steps on if the line already has this move, and otherwise replaces the rest of it. */
  play({ uci }: Move): void {
    const { ply, moves, notes } = this.current;
    if (moves[ply] === uci) this.adjust({ ply: ply + 1 });
    else this.edit({ moves: [...moves.slice(0, ply), uci], notes: notes.slice(0, ply + 1), ply: ply + 1 });
  }

  /** Deletes the move on the board and those after it. */
  cut(): void {
    const { ply, moves } = this.current;
    this.edit({ moves: moves.slice(0, Math.max(0, ply - 1)) });
  }

  writeComment(comment: string): void {
    const { ply } = this.current;
    const run = runOfTyping(`comment ${ply}`, notesAt(this.current, ply).comment, comment);
    this.edit(withNotes(this.current, ply, { comment }), run);
  }

  writeCaption(caption: string): void {
    this.edit({ caption }, runOfTyping("caption", this.current.caption, caption));
  }

  undo(): void {
    this.#restore(this.history.undo());
  }

  redo(): void {
    this.#restore(this.history.redo());
  }

  #restore(draft: Draft | undefined): void {
    const { kind, mate, orientation } = this.current;
    if (draft) this.#show({ ...draft, kind, mate, orientation });
  }

  #show(draft: Draft): void {
    this.current = tidied(draft);
    this.onChange(0);
  }
}
