/** One pupil's work on one homework in this browser. Each exercise has its own key, so that two tabs never clash. */

import type { Answer } from "../exercise/answers.ts";
import { load, save } from "../exercise/saved.ts";
import { namesOf, WIDTH, writeCode } from "./code.ts";

const BROWSER = "homework:browser";

const wholeNumber = (value: unknown): number | undefined =>
  Number.isInteger(value) && Number(value) >= 0 ? Number(value) : undefined;

export class Sitting {
  readonly sheet: string;
  /** How many pupils began before this one. */
  readonly number: number;
  readonly key: string;

  /** By default, that of the pupil who was last at work. */
  constructor(sheet: string, number = wholeNumber(load(`homework:${sheet}`)) ?? 0) {
    this.sheet = sheet;
    this.number = number;
    this.key = `homework:${sheet}:${number}`;
  }

  /** Those that have begun, in order. */
  static all(sheet: string): Sitting[] {
    const sittings: Sitting[] = [];
    for (let next = new Sitting(sheet, 0); next.#hasBegun; next = new Sitting(sheet, next.number + 1))
      sittings.push(next);
    return sittings;
  }

  get #hasBegun(): boolean {
    return typeof load(this.key) === "string";
  }

  get name(): string {
    return this.#hasBegun ? `${load(this.key)}` : "";
  }

  setName(name: string, owner: HTMLElement): void {
    save(this.key, name, owner);
  }

  /** Makes this the one that the page opens with. Returns whether that could be stored. */
  choose(owner: HTMLElement): boolean {
    return save(`homework:${this.sheet}`, this.number, owner);
  }

  /** For each step of the exercise, the wrong answer, "" for a right one, or null. */
  #steps(mark: string): (string | null)[] {
    const steps = load(`${this.key}:${mark}`);
    return Array.isArray(steps) ? Array.from(steps, (step) => (typeof step === "string" ? step : null)) : [];
  }

  attemptAt(mark: string): { points: number; wrong: string[] } | undefined {
    const given = this.#steps(mark).filter((step) => step !== null);
    const wrong = given.filter(Boolean);
    return given.length ? { points: given.length - wrong.length, wrong } : undefined;
  }

  /** Only the first answer to each step is kept. */
  record(mark: string, { step, wrong }: Answer, figure: HTMLElement): void {
    const steps = this.#steps(mark);
    steps[step] ??= wrong;
    if (!this.#hasBegun) this.setName("", figure);
    save(`${this.key}:${mark}`, steps, figure);
  }

  code(marks: string[], owner: HTMLElement): string {
    const { sheet, edition, tags } = namesOf(this.sheet, marks);
    const browser = wholeNumber(load(BROWSER)) ?? Math.floor(Math.random() * 32 ** WIDTH.browser);
    save(BROWSER, browser, owner);
    const attempts = marks.flatMap((mark, place) => {
      const attempt = this.attemptAt(mark);
      return attempt ? { tag: tags[place] ?? 0, ...attempt } : [];
    });
    return writeCode({ sheet, edition, browser, sitting: this.number, name: this.name, attempts });
  }
}
