// Type-checks the binary for Windows. Nothing is linked, so it needs no Windows toolchain.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { environmentFor } from "./toolchain.js";

const TARGET = "x86_64-pc-windows-msvc";
// Unoptimised build scripts and macros compile sooner.
const flags = ["--locked", `--target=${TARGET}`, "--target-dir=target/windows", "--config=profile.dev.opt-level=0"];
execFileSync("cargo", ["check", ...flags], {
  cwd: join(import.meta.dirname, ".."),
  env: environmentFor(TARGET),
  stdio: "inherit",
});
