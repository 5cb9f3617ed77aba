/** Sorts the codes into a class for each homework. What is wrong with one code never touches another. */

import { type Attempt, type HandIn, namesOf } from "../homework/code.ts";
import type { Found } from "./scan.ts";

/** As `outputs/html/homework/marks.rs` writes it. */
export interface Sheet {
  id: string;
  title: string;
  url: string;
  exercises: Task[];
}

export interface Task {
  mark: string;
  points: number;
  label: string;
  /** For a quiz that has them. */
  choices: string[];
}

export interface Pupil {
  name: string;
  /** One for each exercise of the sheet. */
  attempts: (Attempt | undefined)[];
  score: number;
  /** Whether the homework has changed since. */
  isOutdated: boolean;
  handIn: HandIn;
  line: number;
}

export interface Class {
  sheet: Sheet;
  /** By name. */
  pupils: Pupil[];
}

/** `kind` names its string. */
export interface Notice {
  kind: "damaged" | "nameless" | "headless" | "newer" | "foreign" | "obsolete" | Remark;
  line: number;
  name: string;
}

/** About a pupil who is in the table all the same. */
const REMARKS = ["outdated", "repeated", "replaced", "namesake", "shared"] as const;
type Remark = (typeof REMARKS)[number];

export const costsMarks = ({ kind }: Notice): boolean => !REMARKS.includes(kind as Remark);

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);
const answersIn = (attempt: Attempt | undefined): number => (attempt ? attempt.points + attempt.wrong.length : 0);
export const fullScore = ({ exercises }: Sheet): number => sum(exercises.map(({ points }) => points));

/** First attempts never change, so of one pupil's codes the later is the one with more answers. */
const rankOf = ({ attempts, isOutdated }: Pupil): number => sum(attempts.map(answersIn)) * 2 + Number(!isOutdated);

export function tally(sheets: Sheet[], codes: Found[]): { classes: Class[]; notices: Notice[] } {
  const known = sheets.map((sheet) => {
    const marks = sheet.exercises.map(({ mark }) => mark);
    return { ...namesOf(sheet.id, marks), page: sheet, pupils: new Map<string, Pupil>() };
  });
  const notices: Notice[] = [];
  const seen = new Set<string>();

  function enter(handIn: HandIn, line: number): Notice["kind"] | undefined {
    const whole = JSON.stringify(handIn);
    if (seen.has(whole)) return "repeated";
    const here = known.filter(({ sheet }) => sheet === handIn.sheet);
    const isSameEdition = ({ edition }: { edition: number }): boolean => edition === handIn.edition;
    // A page that has moved is still known by its exercises.
    const home = here.find(isSameEdition) ?? here[0] ?? known.find(isSameEdition);
    if (!home) return "foreign";

    const byTag = new Map(handIn.attempts.map((attempt) => [attempt.tag, attempt]));
    const attempts = home.page.exercises.map(({ points }, place) => {
      const attempt = byTag.get(home.tags[place] ?? -1);
      return answersIn(attempt) <= points ? attempt : undefined;
    });
    const isOutdated = !isSameEdition(home);
    if (isOutdated && !attempts.some(Boolean)) return "obsolete";
    seen.add(whole);

    const score = sum(attempts.map((attempt) => attempt?.points ?? 0));
    const pupil = { name: handIn.name, attempts, score, isOutdated, handIn, line };
    const who = `${handIn.browser} ${handIn.sitting} ${handIn.name.toLowerCase()}`;
    const other = home.pupils.get(who);
    if (!other || rankOf(pupil) >= rankOf(other)) home.pupils.set(who, pupil);
    return other && "replaced";
  }

  for (const code of codes) {
    const { line } = code;
    if (code.kind === "whole") {
      const kind = enter(code.handIn, line);
      if (kind) notices.push({ kind, line, name: code.handIn.name });
    } else if (code.kind === "damaged")
      notices.push({ kind: code.name ? "damaged" : "nameless", line, name: code.name ?? "" });
    else notices.push({ kind: code.kind, line, name: "" });
  }

  const classes = known.map(({ page, pupils }) => ({ sheet: page, pupils: register([...pupils.values()], notices) }));
  return { classes: classes.filter(({ pupils }) => pupils.length), notices: notices.sort((a, b) => a.line - b.line) };
}

/** Puts the pupils in order, numbers namesakes, and notes what the coach should know of each. */
function register(pupils: Pupil[], notices: Notice[]): Pupil[] {
  const uses = new Map<string, number>();
  const { compare } = new Intl.Collator(undefined, { numeric: true, sensitivity: "accent" });
  pupils.sort((a, b) => compare(a.name, b.name) || a.line - b.line);
  return pupils.map((pupil) => {
    const { line, handIn, isOutdated } = pupil;
    const use = (uses.get(pupil.name.toLowerCase()) ?? 0) + 1;
    uses.set(pupil.name.toLowerCase(), use);
    const name = use > 1 ? `${pupil.name} (${use})` : pupil.name;
    if (use > 1) notices.push({ kind: "namesake", line, name });
    if (isOutdated) notices.push({ kind: "outdated", line, name });
    if (handIn.sitting) notices.push({ kind: "shared", line, name });
    return { ...pupil, name };
  });
}

/** Each wrong answer to an exercise and who gave it, the commonest first. */
export function mistakesAt({ pupils }: Class, place: number): { answer: string; names: string[] }[] {
  const givers = new Map<string, string[]>();
  for (const { name, attempts } of pupils) {
    for (const answer of new Set(attempts[place]?.wrong)) givers.set(answer, [...(givers.get(answer) ?? []), name]);
  }
  return [...givers]
    .map(([answer, names]) => ({ answer, names }))
    .sort((a, b) => b.names.length - a.names.length || a.answer.localeCompare(b.answer, "en", { numeric: true }));
}
