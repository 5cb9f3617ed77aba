/** The panel at the foot of a homework page, which turns the pupil's first attempts into a code. */

import { button, control, element, find, onControls } from "../dom.ts";
import { t } from "../strings.ts";
import { MAX_NAME_LENGTH, tidyName } from "./code.ts";
import { Sitting } from "./sitting.ts";

export interface SetExercise {
  /** The build's fingerprint of it. */
  mark: string;
  points: number;
}

/** Returns the function that brings the panel up to date. */
export function handInPanel(panel: HTMLElement, sitting: Sitting): (exercises: SetExercise[]) => void {
  const name = find<HTMLInputElement>(panel, "input");
  const code = find<HTMLTextAreaElement>(panel, "textarea");
  const link = find<HTMLAnchorElement>(panel, ".receipt a");
  const [receipt, status] = [find(panel, ".receipt"), find(panel, '[role="status"]')];
  let exercises: SetExercise[] = [];

  function say(text: string, tone = ""): void {
    if (status.textContent !== text) status.textContent = text;
    status.dataset.tone = tone;
  }

  function draw(): void {
    const open = exercises.flatMap(({ mark, points }, place) => {
      const attempt = sitting.attemptAt(mark);
      return attempt && attempt.points + attempt.wrong.length >= points ? [] : place + 1;
    });
    const counts = { n: exercises.length - open.length, total: exercises.length, numbers: open.join(", ") };
    say(t(open.length ? "homework.some_done" : "homework.all_done", counts));
    if (tidyName(name.value) !== sitting.name) name.value = sitting.name;
    if (!sitting.name) receipt.hidden = true;
    if (!receipt.hidden) {
      const marks = exercises.map(({ mark }) => mark);
      code.textContent = link.hash = sitting.code(marks, panel);
    }
    drawOthers();
  }

  /** Brothers and sisters, or a class, may share a browser. Nobody's work is dropped for the next. */
  function drawOthers(): void {
    const begun = Sitting.all(sitting.sheet);
    const others = begun.filter(({ number }) => number !== sitting.number);
    const changeTo = (other: Sitting) => (): unknown => other.choose(panel) && location.reload();
    const nameOf = (other: Sitting): string => other.name || t("homework.pupil", { number: other.number + 1 });
    find(panel, ".others .controls").replaceChildren(
      ...others.map((other) => button(t("homework.back_to", { name: nameOf(other) }), changeTo(other))),
      sitting.number < begun.length
        ? button(t("homework.new_pupil"), changeTo(new Sitting(sitting.sheet, begun.length)))
        : element("span"),
    );
    find(panel, ".others").hidden = !begun.length;
  }

  function handIn(): void {
    name.ariaInvalid = `${!sitting.name}`;
    if (!sitting.name) {
      say(t("homework.needs_name"), "bad");
      name.focus();
      return;
    }
    receipt.hidden = false;
    draw();
    control(panel, "copy-code")?.focus();
  }

  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      say(t("homework.copied"), "good");
    } catch {
      // A page on plain HTTP has no clipboard.
      code.textContent = text;
      code.focus();
      code.select();
      say(t("homework.copy_by_hand"));
    }
  }

  name.maxLength = MAX_NAME_LENGTH;
  name.addEventListener("input", () => {
    sitting.setName(tidyName(name.value), panel);
    name.ariaInvalid = null;
    draw();
  });
  name.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    // The focus moves to a button, which must not take this same key.
    event.preventDefault();
    handIn();
  });
  if (name.value && !sitting.name) sitting.setName(tidyName(name.value), panel);
  onControls(panel, {
    "hand-in": handIn,
    "copy-code": () => void copy(link.hash.slice(1)),
    "copy-link": () => void copy(link.href),
  });
  panel.dataset.ready = "";
  return (present) => {
    exercises = present;
    draw();
  };
}
