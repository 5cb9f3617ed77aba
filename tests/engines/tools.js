import { existsSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../browser/support.js";

/** The program that scripts/install-tools put in `.tools/`, or else the one on PATH. */
export function tool(name) {
  const installed = join(ROOT, ".tools", name, "bin", name);
  return existsSync(installed) ? installed : name;
}
