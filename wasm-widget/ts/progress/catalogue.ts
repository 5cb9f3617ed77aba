/** The site's exercises, as the build lists them. */

import { asset } from "../dom.ts";
import { outcomeOf } from "./store.ts";

export interface Listed {
  id: string;
  /** Whether it comes back for review. */
  reviewed?: true;
  /** A drill's positions, which are remembered in its place. */
  parts?: string[];
}

export interface Lesson {
  /** From the top of the site. */
  url: string;
  exercises: Listed[];
}

export const siteRoot = (): URL => asset("../");

export async function loadCatalogue(): Promise<Lesson[]> {
  const found = await fetch(asset("exercises.json"), { cache: "no-cache" });
  return (await found.json()).lessons;
}

/** What there is to do in these exercises, each thing once. */
export function itemsOf(exercises: Listed[]): string[] {
  const seen = new Set<string>();
  const isFresh = (identity: string): boolean => !seen.has(identity) && !!seen.add(identity);
  return exercises
    .flatMap(({ id, parts }) => parts ?? id)
    .filter((item) => identitiesOf(item).map(isFresh).every(Boolean));
}

/**
 * A position of a drill has an identity for each move that is accepted there. So it keeps its history while any of them
 * stays, and two repertoires share only what they agree on.
 */
export const identitiesOf = (item: string): string[] => item.split("+");

export const isDone = (item: string): boolean => identitiesOf(item).some((one) => outcomeOf(one) === "solved");
