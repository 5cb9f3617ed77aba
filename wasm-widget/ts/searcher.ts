/** The page's side of `worker.ts`. */

import { asset, assetVersion } from "./dom.ts";
import type { Searches } from "./searches.ts";

export class Searcher {
  #worker: Worker | undefined;

  /** One question at a time; after `stop`, an open one is never answered. */
  ask<Name extends keyof Searches>(
    name: Name,
    ...args: Parameters<Searches[Name]>
  ): Promise<ReturnType<Searches[Name]>> {
    return new Promise((resolve, reject) => {
      this.#worker ??= new Worker(asset(`worker.js${assetVersion()}`), { type: "module" });
      this.#worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data.answer));
      this.#worker.onerror = reject;
      this.#worker.postMessage([name, args]);
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
