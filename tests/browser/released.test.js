// Sites as the first release left them. The archive is
// `git archive 5a03c12 content templates/starter ':(glob)templates/**/*.html'`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Board, open, publishFolder, ROOT, temporaryFolder } from "./support.js";

const STILL = { reducedMotion: "reduce" };
const kind = (name) => `figure[data-tabiya="${name}"]:visible`;

function releasedSite() {
  const site = temporaryFolder();
  execFileSync("tar", ["-xzf", join(ROOT, "tests/data/released-site.tar.gz"), "-C", site]);
  return site;
}

async function solve(board) {
  const moves = board.figure.locator(".moves > [data-move]");
  const line = await moves.evaluateAll((moves) => moves.map((move) => move.dataset.move));
  await board.type(line[0]);
  await board.has("[data-solved]");
}

for (const hasOwnTemplates of [true, false]) {
  test(`the released flagship works with ${hasOwnTemplates ? "its own" : "today's"} templates`, async (t) => {
    const site = releasedSite();
    if (!hasOwnTemplates) rmSync(join(site, "templates"), { recursive: true });
    const url = await publishFolder(site, { flags: ["--offline"] });
    const page = await open(t, url, STILL);
    for (const name of ["game", "setup", "explore", "perft", "knights-tour", "queens", "rice", "shannon"]) {
      await Board.at(page, kind(name));
    }

    await page.goto(`${url}games/`);
    await Board.at(page);
    await page.locator("#library .picker select").selectOption({ index: 1 });
    const game = await Board.at(page, "figure[data-chosen]");
    await game.press("Last");
    await game.says("Bd8#");

    await page.goto(`${url}puzzles/`);
    await page.locator("#mates-in-one[data-ready]").waitFor();
    for (let round = 0; round < 2; round++) {
      await solve(await Board.at(page, "#mates-in-one figure[data-chosen]"));
      await page.locator("#mates-in-one").getByRole("button", { name: "Next puzzle" }).click();
    }
    assert.equal(await page.locator("#mates-in-one figure[data-solved]").count(), 2);

    await page.goto(`${url}play/`);
    const play = await Board.at(page, kind("play"));
    await play.type("e4");
    await play.has('[data-fen$=" 2"]');
  });
}

test("the released starter builds and has a puzzle to solve", async (t) => {
  const url = await publishFolder(join(releasedSite(), "templates/starter"), { flags: ["--offline"] });
  await solve(await Board.at(await open(t, url), kind("puzzle")));
});
