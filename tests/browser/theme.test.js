// The frame around the lessons, and the controls that all boards share.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  assertAccessible,
  assertNoSidewaysScroll,
  Board,
  block,
  open,
  PHONE,
  publishFolder,
  writeSite,
} from "./support.js";

const [LIGHT, DARK] = ["rgb(250, 246, 238)", "rgb(27, 25, 22)"];
const PROSE = "Some words to scroll past.\n\n".repeat(30);
const TASK =
  "caption: The king's own pawns shut him in, and it takes a long caption to say so in as many words as this.";

const lessons = Array.from({ length: 100 }, (_, n) => [`course/${n + 1}.md`, `# Lesson ${n + 1}\n\n${PROSE}`]);
const site = writeSite({
  "site.toml": 'title = "A school of chess with a name that is too long for a phone"',
  "boards.md": [
    block("puzzle", "id: puzzle", "fen: 6k1/5ppp/8/8/8/8/8/3R2K1 w", "mate: 1", TASK),
    block("explore", "id: explore", TASK),
    block("game", "id: game", TASK, "", "1. e4 {The centre.} e5 (1... c5) 2. Nf3"),
    block("play", "id: play", TASK),
    block("knights-tour", "id: tour", TASK),
  ].join(PROSE),
  ...Object.fromEntries(
    ["openings", "middlegames", "endings", "strategy", "history"].map((name) => [`${name}.md`, ""]),
  ),
  ...Object.fromEntries(lessons),
});
mkdirSync(join(site, "templates/styles"), { recursive: true });
const OWN_STYLE = "@media (prefers-color-scheme: dark) { h1 { color: rgb(200, 220, 255) } }";
writeFileSync(join(site, "templates/styles/90-mine.css"), OWN_STYLE);
const url = await publishFolder(site);

const styleOf = (page, selector, name) =>
  page.locator(selector).evaluate((found, name) => getComputedStyle(found)[name], name);
const paper = (page) => styleOf(page, "body", "backgroundColor");
const switchTo = (page, scheme) => page.getByRole("button", { name: `Switch to ${scheme} colours` }).click();

test("the colour switch is remembered from the first paint, reaches other tabs and drives a site's own rules", async (t) => {
  const noteFirstPaper = () =>
    new MutationObserver(() => {
      if (document.body) self.firstPaper ??= getComputedStyle(document.body).backgroundColor;
    }).observe(document, { childList: true, subtree: true });
  const page = await open(t, `${url}endings/`, { prepare: (page) => page.addInitScript(noteFirstPaper) });
  const other = await page.context().newPage();
  await other.goto(url);
  await switchTo(page, "dark");
  assert.equal(await styleOf(page, "h1", "color"), "rgb(200, 220, 255)");
  await page.reload();
  assert.equal(await page.evaluate(() => self.firstPaper), DARK);
  await assertAccessible(page);
  await page.emulateMedia({ media: "print" });
  assert.equal(await paper(page), "rgb(255, 255, 255)");

  await switchTo(other, "light");
  assert.equal(await paper(other), LIGHT);
  await other.emulateMedia({ colorScheme: "dark" });
  assert.equal(await paper(other), DARK, "choosing what the system had went back to following it");
});

test("the colours follow the system without scripts, and the switch outlives damaged or blocked storage", async (t) => {
  const still = await open(t, url, { javaScriptEnabled: false, colorScheme: "dark" });
  assert.equal(await paper(still), DARK);
  assert.equal(await still.locator(".masthead button:visible").count(), 0);
  for (const script of [
    () => localStorage.setItem("tabiya:v1:scheme", '"sepia"'),
    () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("blocked") }),
  ]) {
    const page = await open(t, url, { colorScheme: "dark", prepare: (page) => page.addInitScript(script) });
    assert.equal(await paper(page), DARK);
    await switchTo(page, "light");
    assert.equal(await paper(page), LIGHT);
  }
});

test("on a phone the masthead is one row, and its menu needs no script", async (t) => {
  const page = await open(t, url, { ...PHONE, javaScriptEnabled: false });
  assert.ok((await page.locator(".masthead").boundingBox()).height < 60);
  await assertNoSidewaysScroll(page);
  await page.getByRole("button", { name: "Menu" }).tap();
  await page.getByRole("navigation", { name: "Site" }).getByRole("link", { name: "History" }).tap();
  await page.waitForURL(`${url}history/`);
});

test("a long course has a sidebar that shows the place, and on a phone the nearest lessons", async (t) => {
  const page = await open(t, `${url}course/80/`);
  const contents = page.getByRole("navigation", { name: "Contents" });
  assert.equal(await contents.getByRole("link", { name: /^Lesson/ }).count(), 100);
  await page.mouse.wheel(0, 400);
  const [here, text] = [contents.locator("[aria-current]"), page.locator("article")];
  const [place, column] = [await here.boundingBox(), await text.boundingBox()];
  assert.ok(place.y > 0 && place.y < 700 && place.x + place.width < column.x);
  await assertAccessible(page);
  await page.setViewportSize(PHONE.viewport);
  assert.equal(await contents.getByRole("link").count(), 30);
  await assertNoSidewaysScroll(page);
});

test("a board's task, feedback and buttons fit a phone's screen with it", async (t) => {
  const page = await open(t, `${url}boards/`, PHONE);
  for (const id of ["puzzle", "explore", "game", "play", "tour"]) {
    const { figure } = await Board.at(page, `#${id}`);
    const [task, menu] = [
      await figure.locator("figcaption").boundingBox(),
      await figure.locator(".menu").boundingBox(),
    ];
    const first = await figure.locator(".controls:has(.menu) > :visible").first().boundingBox();
    assert.ok(menu.y + menu.height - task.y < 700, id);
    assert.equal(first.y, menu.y, `${id} has one row`);
  }
  assert.match(await page.locator("#puzzle figcaption").textContent(), /king’s/);
  await assertNoSidewaysScroll(page);
});

test("a board's menu opens within the window, and closes on a choice, Escape or a press elsewhere", async (t) => {
  const page = await open(t, `${url}boards/`, PHONE);
  const game = await Board.at(page, "#game");
  const opener = game.figure.locator("summary");
  await opener.evaluate((summary) => summary.scrollIntoView({ block: "end" }));
  const top = await page.evaluate(() => scrollY);
  await opener.press("Enter");
  await game.has(":has(.menu.upward)");
  assert.equal(await page.evaluate(() => scrollY), top);
  await assertAccessible(page);
  await game.button("Flip").press("Enter");
  assert.equal(await page.locator(":focus").textContent(), "More");
  assert.equal(await game.figure.locator("[data-square]").first().getAttribute("data-square"), "h1");
  for (const leave of [() => page.keyboard.press("Escape"), () => game.square("h1").tap()]) {
    await game.has(":not(:has(.menu[open]))");
    await opener.evaluate((summary) => {
      summary.click();
      return new Promise((done) => summary.parentElement.addEventListener("toggle", () => done()));
    });
    await leave();
  }
  await game.has(":not(:has(.menu[open]))");
});
