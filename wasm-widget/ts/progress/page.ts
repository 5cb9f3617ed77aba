/** The `progress/` page: what is due, the course with what is done, and the progress file. */

import { control, find, findAll, onControls } from "../dom.ts";
import { t } from "../strings.ts";
import { isDone, itemsOf, type Listed, loadCatalogue, siteRoot } from "./catalogue.ts";
import { importFrom, MAX_FILE_MB } from "./file.ts";
import { inherit } from "./history.ts";
import { Review, type Source } from "./review.ts";
import { countDue, loadSchedule, nextReview } from "./schedule.ts";
import { onProgress } from "./store.ts";
import { saveToFile } from "./unsaved.ts";

const reviewedIn = (exercises: Listed[]): string[] => itemsOf(exercises.filter(({ reviewed }) => reviewed));

export async function wake(page: HTMLElement, signal: AbortSignal): Promise<void> {
  connectFile(find(page, ".progress-file"));
  const [lessons] = await Promise.all([loadCatalogue(), loadSchedule(), inherit()]);
  const rows = new Map(findAll(page, "[data-lesson]").map((row) => [row.dataset.lesson, row]));
  const titleOf = (url: string): string => rows.get(url)?.querySelector("a")?.textContent ?? url;
  const all = lessons.flatMap(({ exercises }) => exercises);
  const sources = lessons.flatMap(({ url, exercises }) =>
    exercises
      .filter(({ reviewed }) => reviewed)
      .map((exercise): Source => ({ exercise, url: new URL(url, siteRoot()), title: titleOf(url) })),
  );
  const review = new Review(find(page, ".review-area"), sources, () => {
    draw();
    find(page, ".today h2").focus();
  });

  /** Returns whether anything is left to do. */
  function drawRow(row: HTMLElement | undefined, exercises: Listed[]): boolean {
    const items = itemsOf(exercises);
    const [n, total, due] = [items.filter(isDone).length, items.length, countDue(reviewedIn(exercises))];
    if (row) {
      Object.assign(find(row, "progress"), { max: total, value: n });
      find(row, ".count").textContent = t("progress.done", { n, total });
      find(row, ".due").textContent = due ? t("progress.due", { n: due }) : "";
      row.toggleAttribute("data-done", n === total);
    }
    return n < total;
  }

  function draw(): void {
    const n = countDue(reviewedIn(all));
    find(page, ".today h2").textContent = n ? t("progress.due", { n }) : t("progress.none_due");
    find(page, ".today .next-review").textContent = n ? "" : nextReview(reviewedIn(all));
    control(page, "review")?.toggleAttribute("hidden", !n || review.isRunning);
    drawRow(find(page, ".whole-course"), all);
    const [unfinished] = lessons.filter(({ url, exercises }) => drawRow(rows.get(url), exercises));
    const goOn = find<HTMLAnchorElement>(page, ".go-on");
    goOn.hidden = !unfinished || review.isRunning;
    goOn.href = `${new URL(unfinished?.url ?? "", siteRoot())}`;
    goOn.textContent = t("progress.go_on", { lesson: titleOf(unfinished?.url ?? "") });
  }

  onControls(page, {
    review: () => {
      review.start();
      draw();
    },
  });
  onProgress(draw, signal);
  // A tab that was left open overnight wakes to a new day.
  document.addEventListener("visibilitychange", draw, { signal });
  draw();
}

function connectFile(section: HTMLElement): void {
  const [input, report] = [find<HTMLInputElement>(section, 'input[type="file"]'), find(section, ".report")];
  onControls(section, { export: saveToFile, import: () => input.click() });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    const text = file.size > MAX_FILE_MB * 1e6 ? "" : await file.text().catch(() => "");
    const result = importFrom(text);
    input.value = "";
    const isFault = typeof result === "string";
    report.dataset.tone = isFault || !result.isSaved ? "bad" : "good";
    if (isFault) report.textContent = t(`progress.${result}`, { file: file.name });
    else if (!result.isSaved) report.textContent = t("trainer.unsaved");
    else {
      const clashes = result.clashes ? ` ${t("progress.clashes", { n: result.clashes })}` : "";
      report.textContent = t(result.taken ? "progress.loaded" : "progress.nothing_new") + clashes;
    }
  };
}
