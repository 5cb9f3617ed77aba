/** A figure's board, brought to life. */

import { element, find, onControls } from "../dom.ts";
import { lifetimeOf } from "../lifetime.ts";
import { FlatView } from "./flat.ts";
import { addGrid } from "./grid.ts";
import { type BoardModel, modelOf } from "./model.ts";

/** The picture, the grid and the status line, with no rules: enough for a lab. */
export class LiveBoard {
  readonly figure: HTMLElement;
  /** Aborts when the figure leaves the page. */
  readonly signal: AbortSignal;
  readonly box: HTMLElement;
  readonly model: BoardModel;
  readonly view: FlatView;
  readonly status: HTMLElement;

  constructor(figure: HTMLElement) {
    this.figure = figure;
    this.signal = lifetimeOf(figure);
    this.box = find(figure, ".board");
    this.status = find(figure, '[role="status"]');
    this.model = modelOf(figure);
    this.view = new FlatView(this.box, this.model);
    addGrid(this.box, this.model, this.view);
    onControls(figure, { flip: () => this.model.flip() });
  }

  /** Lets `show` choose what is printed, with no piece caught in mid-slide. */
  beforePrinting(show: () => void): void {
    const prepare = (): void => {
      show();
      for (const animation of this.box.getAnimations({ subtree: true })) animation.finish();
    };
    addEventListener("beforeprint", prepare, { signal: this.signal });
  }

  /** Shows `text`. A screen reader hears `aside` first. */
  say(text: string | Node, tone: "" | "good" | "bad" = "", aside = ""): void {
    this.status.dataset.tone = tone;
    this.status.replaceChildren(aside && element("span", { class: "spoken" }, `${aside} `), text);
    this.status.scrollTop = 0;
  }
}
