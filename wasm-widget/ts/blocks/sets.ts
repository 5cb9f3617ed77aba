/** Several figures shown one at a time: a library of games, or a trainer of puzzles. */

import { find, findAll, onControls, setUsable } from "../dom.ts";
import { recall, remember } from "../storage.ts";
import { t } from "../strings.ts";
import { RESET_EVENT, RESULT_EVENT } from "./puzzle.ts";

/** Bubbles from a set when it shows another of its figures. */
export const SWITCH_EVENT = "tabiya:switch";

/** By the puzzle's FEN, so that progress survives reordering and is shared between pages. */
type Progress = Record<string, "solved" | "missed">;

export function wake(set: HTMLElement): void {
  const picker = find<HTMLSelectElement>(set, "select");
  const figures = findAll(set, "figure");
  const choose = (place: number): void => {
    picker.selectedIndex = place;
    set.querySelector("[data-chosen]")?.removeAttribute("data-chosen");
    figures[Number(picker.value)]?.toggleAttribute("data-chosen", true);
    set.dispatchEvent(new Event(SWITCH_EVENT, { bubbles: true }));
  };
  picker.onchange = () => choose(picker.selectedIndex);
  if (set.dataset.set === "trainer") train(set, picker, figures, choose);
  else choose(picker.selectedIndex);
  set.dataset.ready = "";
}

function train(
  set: HTMLElement,
  picker: HTMLSelectElement,
  figures: HTMLElement[],
  choose: (place: number) => void,
): void {
  const puzzles = [...picker.options].map((option) => {
    const figure = figures[Number(option.value)];
    return { option, figure, name: option.text, fen: figure?.dataset.fen ?? "" };
  });
  let progress: Progress = {};

  /** Reads storage afresh, since another trainer or tab may have written to it. */
  function record(change: (known: Progress) => void): void {
    const stored = recall("puzzles");
    if (stored instanceof Object && !Array.isArray(stored)) progress = stored as Progress;
    change(progress);
    for (const { option, name, fen } of puzzles) {
      option.text = name + (progress[fen] === "solved" ? " ✓" : progress[fen] === "missed" ? " ↻" : "");
    }
    const n = puzzles.filter(({ fen }) => progress[fen] === "solved").length;
    find(set, ".progress").textContent = t("puzzle.progress", { n, total: puzzles.length });
    setUsable(set, "retry", nextWith("missed") !== undefined);
  }

  function save(change: (known: Progress) => void): void {
    record(change);
    remember("puzzles", progress);
  }

  /** The next puzzle in that state, going round to the start. */
  function nextWith(state: "missed" | undefined, after = picker.selectedIndex): number | undefined {
    const places = puzzles.map((_, step) => (after + 1 + step) % puzzles.length);
    return places.find((place) => progress[puzzles[place]?.fen ?? ""] === state);
  }

  function open(place: number | undefined): void {
    if (place === undefined) return;
    choose(place);
    puzzles[place]?.figure?.dispatchEvent(new Event(RESET_EVENT));
  }

  set.addEventListener(RESULT_EVENT, (event) => {
    const fen = puzzles.find(({ figure }) => figure === event.target)?.fen ?? "";
    save((known) => Object.assign(known, { [fen]: (event as CustomEvent).detail }));
  });
  picker.onchange = () => open(picker.selectedIndex);
  onControls(set, {
    previous: () => open((picker.selectedIndex || puzzles.length) - 1),
    next: () => open(picker.selectedIndex + 1 < puzzles.length ? picker.selectedIndex + 1 : (nextWith("missed") ?? 0)),
    retry: () => open(nextWith("missed")),
    forget: () =>
      save((known) => {
        for (const { fen } of puzzles) delete known[fen];
      }),
  });
  record(() => undefined);
  choose(nextWith(undefined, -1) ?? nextWith("missed", -1) ?? 0);
}
