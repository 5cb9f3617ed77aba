/** Runs the long searches off the page's thread. */

import init, { choose, improve, outlook, perft } from "../pkg/engine.js";
import moduleName from "../pkg/engine_bg.wasm";

const searches = { choose, improve, outlook, perft };
export type Searches = typeof searches;

const ready = init({ module_or_path: new URL(moduleName, import.meta.url) });

self.onmessage = async ({ data: [name, args] }: MessageEvent<[keyof Searches, never[]]>) => {
  try {
    await ready;
    postMessage((searches[name] as (...args: never[]) => string | undefined)(...args) ?? "");
  } catch {
    postMessage(null);
  }
};
