/** Shows a game's record: the position, the move list, the material and the review. */

import type { Chessboard } from "../board/chessboard.ts";
import { type Mark, mark } from "../board/state.ts";
import { button, element, find, onControls, reveal, setUsable } from "../dom.ts";
import { movetext } from "../movetext.ts";
import { standing } from "../rules.ts";
import { Searcher } from "../searcher.ts";
import { numbered, spoken, written } from "../speech.ts";
import { t } from "../strings.ts";
import type { GameRecord } from "./record.ts";
import { type Mistake, worstMoves } from "./review.ts";

export class Panel {
  /** Whether the reader may move, once the board shows the latest position. */
  takesMoves = false;
  /** Called when the reader steps back to the latest position. */
  onReturn: () => void = () => undefined;
  readonly #board: Chessboard;
  readonly #record: GameRecord;
  readonly #list: HTMLElement;
  readonly #review: HTMLElement;
  readonly #reviewer = new Searcher();
  #ply = 0;

  constructor(board: Chessboard, record: GameRecord) {
    this.#board = board;
    this.#record = record;
    this.#list = find(board.figure, ".moves");
    this.#review = find(board.figure, ".review");
    onControls(board.figure, { previous: () => this.#step(this.#ply - 1), next: () => this.#step(this.#ply + 1) });
  }

  /** Shows the latest position and drops any review. */
  refresh(): void {
    const { moves } = this.#record;
    const items = movetext(moves, t("notation.letters")).flatMap((label, index) => {
      const item = element("span", { "data-move": moves[index]?.uci ?? "" }, label);
      item.onclick = () => this.#step(index + 1);
      return [item, " "];
    });
    this.#list.replaceChildren(...items);
    this.#reviewer.stop();
    this.#review.replaceChildren();
    this.#show(this.#record.moves.length);
  }

  async review(sides: string): Promise<void> {
    this.#review.textContent = t("play.reviewing");
    const offer = ({ ply, played, better }: Mistake): HTMLElement => {
      const label = t("play.better", { move: numbered(played), better: written(better.san) });
      return button(label, () => {
        this.#show(ply, [mark("arrow", "red", played.from, played.to), mark("arrow", "green", better.from, better.to)]);
        this.#board.say(label, "", spoken(better));
      });
    };
    try {
      const mistakes = await worstMoves(this.#record, sides, this.#reviewer);
      this.#review.replaceChildren(t(mistakes.length ? "play.worst" : "play.no_mistakes"), ...mistakes.map(offer));
    } catch {
      this.#review.textContent = t("play.failed");
    }
    this.#reviewer.stop();
  }

  #step(ply: number): void {
    const { moves } = this.#record;
    if (ply < 0 || ply > moves.length) return;
    const move = moves[ply - 1];
    this.#show(ply);
    if (ply === moves.length) this.onReturn();
    else this.#board.say(`${move ? `${numbered(move)}. ` : ""}${t("play.looking_back")}`, "", move && spoken(move));
  }

  #show(ply: number, marks: readonly Mark[] = ply ? [] : this.#board.startMarks): void {
    const { start, moves } = this.#record;
    const { figure } = this.#board;
    this.#ply = ply;
    this.#board.show(moves[ply - 1]?.after ?? start, marks, this.takesMoves && ply === moves.length);

    const item = this.#list.children[ply - 1] as HTMLElement | undefined;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    item?.setAttribute("aria-current", "step");
    reveal(this.#list, item);
    const { balance } = standing(start, moves.slice(0, ply));
    const lead = balance ? t(`play.${balance > 0 ? "w" : "b"}_ahead`, { n: Math.abs(balance) }) : t("play.level");
    find(figure, ".balance").textContent = lead;
    setUsable(figure, "previous", ply > 0);
    setUsable(figure, "next", ply < moves.length);
  }
}
