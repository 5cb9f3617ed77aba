/** The file in which a pupil carries their progress and saved games to another browser. */

import { siteRoot } from "./catalogue.ts";
import { type Logs, merge, storedKeys } from "./history.ts";
import { ATTEMPTS, attemptsAt, isAttempt, unsaved } from "./store.ts";

const FORMAT = "tabiya-progress";
const VERSION = 1;
/** Stands for the site's path in a key, so that a saved game follows the site to another address. */
const SITE = ":{site}/";
/** Several times what a browser stores. */
export const MAX_FILE_MB = 30;

export interface Imported {
  /** How many exercises gained attempts, and how many other things were taken. */
  taken: number;
  /** Saved games and the like, of which this browser has its own. */
  clashes: number;
  isSaved: boolean;
}

const sitePath = (): string => `:${siteRoot().pathname}`;

export function exported(): string {
  const keys = storedKeys().sort();
  const isLog = (key: string): boolean => key.startsWith(ATTEMPTS);
  const identities = [...keys.filter(isLog).map((key) => key.slice(ATTEMPTS.length)), ...unsaved.keys()];
  const others = keys.filter((key) => !isLog(key));
  return JSON.stringify({
    format: FORMAT,
    version: VERSION,
    attempts: Object.fromEntries(identities.map((identity) => [identity, attemptsAt(identity)])),
    stored: Object.fromEntries(others.map((key) => [key.replace(sitePath(), SITE), localStorage.getItem(key)])),
  });
}

function parsed(text: string): Record<string, unknown> {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** Merges a file into this browser. A file with any fault changes nothing, and the answer is then the fault's name. */
export function importFrom(text: string): Imported | "unreadable" | "newer" {
  const { format, version, attempts, stored } = parsed(text);
  if (format !== FORMAT || typeof version !== "number") return "unreadable";
  if (version > VERSION) return "newer";
  const [logs, others] = [Object.entries(Object(attempts)), Object.entries(Object(stored))];
  const isWhole =
    logs.every(([, log]) => Array.isArray(log) && log.every(isAttempt)) &&
    others.every(([key, value]) => key.startsWith("tabiya:") && !key.startsWith(ATTEMPTS) && typeof value === "string");
  if (!isWhole) return "unreadable";

  const result = { taken: merge(logs as Logs), clashes: 0, isSaved: !unsaved.size };
  for (const [portable, theirs] of others as [string, string][]) {
    const key = portable.replace(SITE, sitePath);
    try {
      const own = localStorage.getItem(key);
      const joined = own === null || own === theirs ? theirs : join(key, own, theirs);
      if (joined === undefined) result.clashes++;
      else if (joined !== own) {
        localStorage.setItem(key, joined);
        result.taken++;
      }
    } catch {
      result.isSaved = false;
    }
  }
  return result;
}

/** What to keep of two different values, or nothing if one of them would be lost. */
function join(key: string, own: string, theirs: string): string | undefined {
  const [ours, other] = [parsed(own), parsed(theirs)];
  if (key === "tabiya:v1:puzzles") return JSON.stringify({ ...other, ...ours });
  if (key === "tabiya:v1:queens") return JSON.stringify([...new Set([ours, other].flatMap(Object.values))]);
  if (Array.isArray(ours.moves) && Array.isArray(other.moves)) {
    const [here, there] = [ours, other].map(({ fen, moves }) => `${[fen, moves].flat()},`) as [string, string];
    return here.startsWith(there) ? own : there.startsWith(here) ? theirs : undefined;
  }
  // A lone word is a preference, such as the view, and each browser keeps its own.
  return own.startsWith("{") || own.startsWith("[") ? undefined : own;
}
