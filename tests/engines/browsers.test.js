// The few things most likely to differ between engines. tests/browser/ covers the rest, in Chromium.

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { block, publish, temporaryFolder } from "../browser/support.js";
import { Browser } from "./webdriver.js";

const url = await publish({
  "index.md": `Words above.\n\n${block("play", "side: both")}Words below.`,
  "puzzle.md": block("puzzle", "fen: 6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1", "mate: 1"),
  "stockfish.md": block("play", "engine: stockfish"),
  "openings.md": "# Openings\n\n## Defences\n\nThe Grünfeld gives up the centre.",
});

const square = (name) => `[data-square="${name}"]`;

for (const engine of ["WebKit", "Firefox"]) {
  describe(engine, () => {
    const browser = new Browser(temporaryFolder());
    before(() => browser[`start${engine}`]());
    after(() => browser.stop());

    async function openBoard(path) {
      await browser.open(url + path);
      await browser.find("figure[data-ready] .movable");
      await browser.run(() => document.querySelector(".grid").scrollIntoView({ block: "center", behavior: "instant" }));
    }

    const selection = () => browser.run(() => `${getSelection()}`.trim());

    test("a drag moves the piece and selects no text", async () => {
      await openBoard("");
      await browser.stroke(square("e2"), square("a1"), square("h8"), square("e4"));
      await browser.find('figure[data-fen*="/4P3/8/PPPP1PPP/"]');
      assert.equal(await selection(), "");
    });

    // WebKit starts a selection even from a place with `user-select: none`.
    test("a drag that strays off the board selects no text", async () => {
      await openBoard("");
      await browser.stroke(".movable", square("d5"), "main p");
      assert.equal(await selection(), "");
    });

    test("a puzzle is solved by clicks", async () => {
      await openBoard("puzzle/");
      await browser.stroke(square("d1"));
      await browser.stroke(square("d8"));
      await browser.find("figure[data-solved]");
    });

    test("search finds a word without its accent", async () => {
      await browser.open(`${url}search/`);
      await browser.type('input[type="search"]', "grunf");
      assert.equal(await browser.text(".results mark"), "Grünfeld");
      await browser.find('.results a[href="../openings/#defences"]');
    });

    test("Stockfish answers a move", async () => {
      await openBoard("stockfish/");
      await browser.stroke(square("e2"), square("e4"));
      await browser.find('figure[data-fen*=" w "][data-fen$=" 2"]');
      assert.match(await browser.text('option[value^="stockfish"]:checked'), /^Stockfish/);
    });
  });
}
