/** Work in hand: answers so far, a name, pasted codes. What storage refuses lasts as long as the page, with a warning. */

import { reportUnsaved } from "../progress/store.ts";

const PREFIX = "tabiya:v2:";
const refused = new Map<string, unknown>();

/** The caller checks the shape of what comes back. */
export function load(name: string): unknown {
  try {
    return refused.has(name) ? refused.get(name) : JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** `null` forgets. A warning goes under `owner`. Returns whether storage took it. */
export function save(name: string, value: unknown, owner: HTMLElement): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    refused.delete(name);
    return true;
  } catch {
    refused.set(name, value);
    reportUnsaved(owner);
    return false;
  }
}

/** For names that begin with `start`: another tab has written one, or may have while Back kept this page in its cache. */
export function onSavedElsewhere(start: string, action: () => void, signal?: AbortSignal): void {
  addEventListener("storage", ({ key }) => (key?.startsWith(PREFIX + start) ?? true) && action(), { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && action(), { signal });
}
