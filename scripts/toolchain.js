// Finds a Rust toolchain that can compile for another target, installing one if it must.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const CONDA_PREFIX = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "tabiya-dev", "rust-wasm");

function hasTarget(target, env) {
  const { stdout } = spawnSync("rustc", ["--print", "target-libdir", "--target", target], { env, encoding: "utf8" });
  return existsSync(stdout?.trim() ?? "");
}

/** The environment in which `cargo` and `rustc` have the target. */
export function environmentFor(target) {
  if (hasTarget(target, process.env)) return process.env;
  const env = { ...process.env, PATH: join(CONDA_PREFIX, "bin") + delimiter + process.env.PATH };
  if (hasTarget(target, env)) return env;
  if (spawnSync("micromamba", ["--version"]).status === 0) {
    const packages = ["rust=1.96", `rust-std-${target}`];
    execFileSync(
      "micromamba",
      [existsSync(CONDA_PREFIX) ? "install" : "create", "-qy", "-p", CONDA_PREFIX, "-c", "conda-forge", ...packages],
      {
        stdio: "inherit",
      },
    );
    return env;
  }
  if (spawnSync("rustup", ["target", "add", target], { stdio: "inherit" }).status === 0) return process.env;
  throw new Error(`Rust cannot compile for this target. Run: rustup target add ${target}`);
}
