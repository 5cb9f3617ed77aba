/** What the pupil has done, by each exercise's identity. */

import type { Outcome } from "./machine.ts";

/** One key for each exercise, so that two tabs never write over each other's work. */
const ENTRY = "tabiya:v2:exercise:";
/** The first format: one table of outcomes by FEN. It is only read. */
const BY_FEN = "tabiya:v1:puzzles";
/** For a FEN of that table, the identity that inherited its outcome, or "" once several are known to share it. */
const HEIR = "tabiya:v2:heir:";

/** Fields that this version does not know are kept. */
export interface Entry {
  outcome: "solved" | "missed";
  /** In milliseconds since 1970. An inherited outcome has none. */
  at?: number;
}

export class Progress {
  /** Changes that storage refused, which last as long as the page. */
  readonly #unsaved = new Map<string, unknown>();
  readonly #changes = new EventTarget();
  readonly #storage: () => Storage;

  /** A function, since merely naming blocked storage throws. */
  constructor(storage: () => Storage) {
    this.#storage = storage;
  }

  /** False while storage is full or blocked and some change is not in it. */
  get isSaved(): boolean {
    return this.#unsaved.size === 0;
  }

  get(identity: string): Entry | undefined {
    const entry = this.#read(ENTRY + identity) as Entry | null;
    return entry?.outcome === "solved" || entry?.outcome === "missed" ? entry : undefined;
  }

  /** Looking up the answer to what was once solved does not undo that. A wrong move does. */
  record(identity: string, outcome: Outcome, at = Date.now()): void {
    const known = this.get(identity);
    if (outcome === "shown" && known?.outcome === "solved") return;
    this.#write(ENTRY + identity, { ...known, outcome: outcome === "solved" ? outcome : "missed", at });
    this.#settle();
  }

  /** Returns the way to undo it, which leaves alone whatever has been done since. */
  clear(identities: string[]): () => void {
    const cleared = identities.map((identity) => [identity, this.get(identity)] as const).filter(([, entry]) => entry);
    for (const [identity] of cleared) this.#write(ENTRY + identity, null);
    this.#settle();
    return () => {
      for (const [identity, entry] of cleared) if (!this.get(identity)) this.#write(ENTRY + identity, entry);
      this.#settle();
    };
  }

  /**
   * Gives these puzzles what the first format holds for their FENs. That cannot say which of several puzzles on one FEN
   * was solved, so none of them inherits, and a puzzle gives its outcome back when a rival turns up on another page.
   */
  inherit(puzzles: { identity: string; fen: string }[]): void {
    const byFen = Object(this.#read(BY_FEN));
    for (const { identity, fen } of puzzles) {
      const outcome = byFen[fen];
      if (outcome !== "solved" && outcome !== "missed") continue;
      const heir = this.#read(HEIR + fen);
      if (typeof heir !== "string") {
        if (!this.get(identity)) this.#write(ENTRY + identity, { outcome });
        // Without its entry in storage, the next visit has to inherit again.
        if (this.#unsaved.has(ENTRY + identity)) this.#unsaved.set(HEIR + fen, identity);
        else this.#write(HEIR + fen, identity);
      } else if (heir && heir !== identity) {
        if (this.get(heir)?.at === undefined) this.#write(ENTRY + heir, null);
        this.#write(HEIR + fen, "");
      }
    }
    this.announce();
  }

  subscribe(listener: () => void, signal?: AbortSignal): void {
    this.#changes.addEventListener("change", listener, { signal });
  }

  /** Tells the subscribers that something may have changed, here or in another tab. */
  announce(): void {
    this.#changes.dispatchEvent(new Event("change"));
  }

  /** Room may have been made since a change was refused. The oldest goes first, and none overtakes another. */
  #settle(): void {
    for (const [key, value] of this.#unsaved) if (!this.#write(key, value)) break;
    this.announce();
  }

  #read(key: string): unknown {
    try {
      return this.#unsaved.has(key) ? this.#unsaved.get(key) : JSON.parse(this.#storage().getItem(key) ?? "null");
    } catch {
      return null;
    }
  }

  /** `null` forgets. Returns whether storage took it. */
  #write(key: string, value: unknown): boolean {
    try {
      if (value === null) this.#storage().removeItem(key);
      else this.#storage().setItem(key, JSON.stringify(value));
      this.#unsaved.delete(key);
      return true;
    } catch {
      this.#unsaved.set(key, value);
      return false;
    }
  }
}

let shared: Progress | undefined;

/** This browser's progress, kept up with other tabs and with a page that Back brings out of the cache. */
export function pageProgress(): Progress {
  if (!shared) {
    shared = new Progress(() => localStorage);
    for (const type of ["storage", "pageshow"]) addEventListener(type, () => shared?.announce());
  }
  return shared;
}
