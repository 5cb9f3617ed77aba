/** A set of puzzles, with what the pupil has solved and missed. */

import { element, find, onControls, setUsable } from "../dom.ts";
import { puzzleIdentity } from "../exercise/identity.ts";
import type { Outcome } from "../exercise/machine.ts";
import { RESET_EVENT, RESULT_EVENT } from "../exercise/player.ts";
import { type Entry, pageProgress } from "../exercise/progress.ts";
import { t } from "../strings.ts";
import { UndoOffer } from "../undo.ts";
import { Picker } from "./sets.ts";

const SIGNS = { solved: " ✓", missed: " ↻" };

export function wake(set: HTMLElement, signal: AbortSignal): void {
  const picker = new Picker(set);
  const { list } = picker;
  const puzzles = [...list.options].map((option, place) => {
    const figure = picker.figures[place] as HTMLElement;
    return { option, figure, name: option.text, fen: figure.dataset.fen ?? "", identity: puzzleIdentity(figure) };
  });
  const progress = pageProgress();
  const count = find(set, ".progress");
  const warning = element("p", { class: "unsaved live", role: "alert" }, t("trainer.unsaved"));
  const undo = new UndoOffer(set, "forget");
  let outcomes: (Entry["outcome"] | undefined)[] = [];

  function draw(): void {
    outcomes = puzzles.map(({ identity }) => progress.get(identity)?.outcome);
    for (const [place, { option, name }] of puzzles.entries()) {
      const outcome = outcomes[place];
      const text = outcome ? name + SIGNS[outcome] : name;
      if (option.text !== text) option.text = text;
    }
    const n = outcomes.filter((outcome) => outcome === "solved").length;
    count.textContent = t("puzzle.progress", { n, total: puzzles.length });
    setUsable(set, "retry", outcomes.includes("missed"));
    setUsable(set, "forget", outcomes.some(Boolean));
    if (progress.isSaved) warning.remove();
    else if (!warning.isConnected) set.append(warning);
  }

  /** The next puzzle in that state, going round to the start. */
  function nextWith(outcome: "missed" | undefined, after = list.selectedIndex): number | undefined {
    return puzzles.map((_, step) => (after + 1 + step) % puzzles.length).find((place) => outcomes[place] === outcome);
  }

  function open(place: number | undefined): void {
    if (place === undefined) return;
    picker.choose(place);
    puzzles[place]?.figure.dispatchEvent(new Event(RESET_EVENT));
  }

  function forget(): void {
    if (!outcomes.some(Boolean)) return;
    undo.show(t("trainer.cleared"), progress.clear(puzzles.map(({ identity }) => identity)));
    open(list.selectedIndex);
  }

  set.addEventListener(RESULT_EVENT, (event) => {
    const puzzle = puzzles.find(({ figure }) => figure === event.target);
    if (puzzle) progress.record(puzzle.identity, (event as CustomEvent<Outcome>).detail);
  });
  list.onchange = () => open(list.selectedIndex);
  onControls(set, {
    previous: () => open((list.selectedIndex || puzzles.length) - 1),
    next: () => open(list.selectedIndex + 1 < puzzles.length ? list.selectedIndex + 1 : (nextWith("missed") ?? 0)),
    retry: () => open(nextWith("missed")),
    forget,
  });
  progress.subscribe(draw, signal);
  progress.inherit(puzzles);
  picker.choose(nextWith(undefined, -1) ?? nextWith("missed", -1) ?? 0);
}
