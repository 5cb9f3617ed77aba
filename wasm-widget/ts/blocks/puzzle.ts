/** Solving a puzzle. The written solution is followed where it applies, and the prover judges everything else. */

import { Chessboard } from "../board/chessboard.ts";
import { mark } from "../board/state.ts";
import { button, find, onControls, setUsable } from "../dom.ts";
import { type Move, type Position, play, quickestMate, verdict } from "../rules.ts";
import { consequence, roleName, spoken, written } from "../speech.ts";
import { t } from "../strings.ts";
import { type MoveNode, readTree } from "./tree.ts";

/** Bubbles from a puzzle with the detail "solved" or "missed". */
export const RESULT_EVENT = "tabiya:result";
/** Puts a puzzle back to its start. */
export const RESET_EVENT = "tabiya:reset";

const REPLY_MS = 550;
const TAKE_BACK_MS = 1300;

/** A position with the solver to move. */
interface Turn {
  position: Position;
  /** Its place in the written solution, if it has one. */
  node: MoveNode | undefined;
  /** Moves left in which to mate; 0 if only the written moves count. */
  movesLeft: number;
}

export function wake(figure: HTMLElement, signal: AbortSignal): void {
  const board = new Chessboard(figure);
  const [root] = readTree(find(figure, ".solution .moves"), board.start);
  root.marks = board.startMarks;
  const first: Turn = { position: board.start, node: root, movesLeft: Number(figure.dataset.matesWithin ?? 0) };
  const choices = figure.querySelector(".choices");
  let turn = first;
  let wasMissed = false;
  let isOver = false;

  const report = (detail: string): boolean =>
    figure.dispatchEvent(new CustomEvent(RESULT_EVENT, { detail, bubbles: true }));

  function miss(): void {
    wasMissed = true;
    if (!("solved" in figure.dataset)) report("missed");
  }

  function offer(next: Turn): void {
    [turn, isOver] = [next, false];
    board.show(next.position, next.node?.marks, true);
    for (const name of ["hint", "answer"]) setUsable(figure, name, true);
  }

  function solve(move: Move, comment = ""): void {
    isOver = true;
    board.say(`${t("puzzle.solved")} ${consequence(move)} ${comment}`, "good", spoken(move));
    figure.toggleAttribute("data-solved", true);
    for (const name of ["hint", "answer"]) setUsable(figure, name, false);
    if (!wasMissed) report("solved");
  }

  /** Plays one defence to the solver's `move`, which was made from `from`. */
  function defend(from: Turn, move: Move, node: MoveNode | undefined, uci: string, key: string): void {
    const reply = play(move.after, uci);
    const next = node?.children.find((child) => child.uci === uci);
    const comments = [node?.comment, next?.comment].filter(Boolean).join(" ");
    const isWrittenOn = next?.children.length;
    if (next && !isWrittenOn && !figure.dataset.mate) {
      board.show(reply.after, next.marks);
      solve(reply, comments);
      return;
    }
    offer({ position: reply.after, node: isWrittenOn ? next : undefined, movesLeft: Math.max(0, from.movesLeft - 1) });
    board.say(`${t(key, { move: written(reply.san) })} ${comments}`, "good", spoken(reply));
  }

  function accept(move: Move, node: MoveNode | undefined, provedReplies: string[]): void {
    const from = turn;
    const replies = [...new Set([...(node?.children.map((child) => child.uci) ?? []), ...provedReplies])];
    const [main] = replies;
    board.show(move.after, node?.marks);
    if (!main) {
      solve(move, node?.comment);
      return;
    }
    board.later(REPLY_MS, () => defend(from, move, node, main, "puzzle.correct"));
    if (replies.length > 1 && !choices?.childElementCount) {
      const choice = (uci: string): HTMLElement =>
        button(written(play(move.after, uci).san), () => defend(from, move, node, uci, "puzzle.defence"));
      choices?.replaceChildren(t("puzzle.defences"), ...replies.map(choice));
    }
  }

  function reject(move: Move, node: MoveNode | undefined, refutation: string | undefined): void {
    const uci = node?.children[0]?.uci ?? refutation;
    const isQuietLastTry = turn.movesLeft === 1 && !move.after.check && !node?.children[0];
    const reply = uci && !isQuietLastTry ? play(move.after, uci) : undefined;
    miss();
    board.show(move.after, node?.marks);
    board.say(`${node?.comment || explain(move, reply, turn.movesLeft)} ${t("puzzle.again")}`, "bad", spoken(move));
    const takeBack = (): void => board.later(TAKE_BACK_MS, () => offer(turn));
    if (!reply) takeBack();
    else {
      board.later(REPLY_MS, () => {
        board.show(reply.after);
        takeBack();
      });
    }
  }

  board.onMove = (move) => {
    const node = turn.node?.children.find((child) => child.uci === move.uci);
    const isWritten = node && (node === turn.node?.children[0] || !node.isBad);
    const needsProof = turn.movesLeft > 0 && (!isWritten || (figure.dataset.mate && turn !== first));
    const proof = needsProof ? verdict(move, turn.movesLeft) : undefined;
    if (isWritten) accept(move, node, proof?.mates ? proof.replies : []);
    else if (proof?.mates || move.after.end === "checkmate") accept(move, undefined, proof?.replies ?? []);
    else reject(move, node, proof?.replies[0]);
  };

  /** Calls `reveal` with the right move, once the board is waiting for it. */
  function help(reveal: (move: Move) => void): void {
    board.catchUp();
    const uci = !isOver && (turn.node?.children[0]?.uci ?? quickestMate(turn.position, turn.movesLeft));
    if (uci) reveal(play(turn.position, uci));
  }

  function reset(): void {
    wasMissed = false;
    figure.removeAttribute("data-solved");
    choices?.replaceChildren();
    offer(first);
    board.say(t("puzzle.start"));
  }

  onControls(figure, {
    reset,
    hint: () =>
      help(({ from, piece }) => {
        const own = turn === first && figure.querySelector(".hint p")?.textContent;
        board.setMarks([...(turn.node?.marks ?? []), mark("frame", "blue", from)]);
        board.say(own || t("puzzle.hint", { piece: roleName(piece), from }), "", own ? from : "");
      }),
    answer: () =>
      help((move) => {
        miss();
        board.setMarks([mark("arrow", "green", move.from, move.to)]);
        board.say(t("puzzle.answer", { move: written(move.san) }), "", spoken(move));
      }),
  });
  figure.addEventListener(RESET_EVENT, reset);
  // A worksheet should show the question, whatever the reader has done to it.
  board.beforePrinting(() => board.show(first.position, root.marks));
  addEventListener("afterprint", reset, { signal });
  reset();
}

function explain(move: Move, reply: Move | undefined, movesLeft: number): string {
  const values = {
    move: written(move.san),
    reply: written(reply?.san ?? ""),
    square: reply?.to ?? "",
    other: roleName(reply?.piece ?? ""),
  };
  if (move.after.end) return t("puzzle.stalemate", values);
  if (!reply) return t(movesLeft === 1 && !move.after.check ? "puzzle.quiet" : "puzzle.wrong", values);
  if (movesLeft !== 1 || !move.after.check) return t("puzzle.refuted", values);
  return t(`puzzle.${reply.taken ? "captures" : reply.piece.endsWith("K") ? "escapes" : "blocks"}`, values);
}
