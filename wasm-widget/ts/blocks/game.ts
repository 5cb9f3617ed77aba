/** Steps through a game, or plays it by itself. */

import { whileWatched } from "../attention.ts";
import { Chessboard } from "../board/chessboard.ts";
import { parseMarks } from "../board/state.ts";
import {
  button,
  control,
  downloadPgn,
  element,
  find,
  onControls,
  prefersStillness,
  reveal,
  setUsable,
} from "../dom.ts";
import { moveNumber } from "../movetext.ts";
import { positionOf } from "../rules.ts";
import { consequence, spoken } from "../speech.ts";
import { t } from "../strings.ts";
import { type MoveNode, readTree } from "./tree.ts";

const MOVE_MS = 1000;
/** Time to read a comment, for each of its characters. */
const READING_MS = 45;
const FAST_GAME_MS = 8000;

export function wake(figure: HTMLElement): void {
  const board = new Chessboard(figure);
  const list = find(figure, ".moves");
  const slider = find<HTMLInputElement>(figure, '[type="range"]');
  const { startFen = "", startMarks, autoplay, pgn = "" } = figure.dataset;
  const nodes = readTree(list, startFen === board.start.fen ? board.start : positionOf(startFen));
  const [root] = nodes;
  root.marks = parseMarks(startMarks);
  const mainLine = root.onward();

  const choices = figure.querySelector(".choices");
  const first = mainLine[Number(slider.defaultValue)] ?? root;

  let current = first;
  let pace: "" | "normal" | "fast" = "";
  let timer = 0;
  /** What to do on coming into view; nothing once the reader has taken over. */
  let unattended = prefersStillness() ? "" : ((autoplay ?? "") as typeof pace);

  function show(node: MoveNode): void {
    current.element?.removeAttribute("aria-current");
    current = node;
    node.element?.setAttribute("aria-current", "step");
    const isRushing = pace === "fast" && !!node.children[0];
    board.show(node.position, isRushing ? [] : node.marks);

    const { move } = node;
    const words = new DocumentFragment();
    const comment = (isRushing ? root : node).comment;
    words.append(
      element("b", {}, node.element && !isRushing ? labelOf(node) : ""),
      " ",
      comment || (move ? consequence(move) : t("game.start")),
    );
    board.say(words, "", move && spoken(move));
    // The keys act on the figure that has the focus, which must not vanish with a button.
    if (choices?.contains(document.activeElement)) (control(figure, "next") ?? list).focus({ preventScroll: true });
    choices?.replaceChildren(
      node.children[1] ? t("game.instead") : "",
      ...node.children.slice(1).map((other) => button(labelOf(other), () => go(other))),
    );

    // The slider measures the main line. During a variation it waits where that branched off.
    let branch = node;
    while (branch.parent && branch !== mainLine[branch.ply]) branch = branch.parent;
    slider.value = `${branch.ply}`;
    slider.ariaValueText = node.element ? labelOf(node) : null;
    for (const name of ["first", "previous"]) setUsable(figure, name, !!node.parent);
    for (const name of ["next", "last"]) setUsable(figure, name, !!node.children[0]);
    reveal(list, node.element);
  }

  function setPace(next: typeof pace): void {
    const toggle = control(figure, "play");
    if (toggle && !pace !== !next) {
      [toggle.textContent, toggle.dataset.other] = [toggle.dataset.other ?? "", toggle.textContent ?? ""];
      toggle.classList.toggle("playing", !!next);
    }
    pace = next;
    // A game that plays unasked must not talk over a screen reader.
    board.status.ariaLive = next && unattended ? "off" : null;
    clearTimeout(timer);
    if (!next) return;
    const speed = Number(figure.querySelector("select")?.value ?? 1);
    const reading = (MOVE_MS + current.comment.length * READING_MS) * speed;
    timer = setTimeout(advance, next === "fast" ? Math.min(FAST_GAME_MS / mainLine.length, MOVE_MS / 2) : reading);
  }

  function advance(): void {
    show(current.children[0] ?? current);
    if (!current.children[0]) unattended = "";
    setPace(current.children[0] ? pace : "");
  }

  function go(node: MoveNode | undefined, thenPlay = false): void {
    unattended = "";
    setPace("");
    if (node) show(node);
    if (thenPlay) setPace("normal");
  }

  const steps = {
    first: () => go(root),
    previous: () => go(current.parent),
    next: () => go(current.children[0]),
    last: () => go(current.onward().at(-1)),
  };
  onControls(figure, {
    ...steps,
    play: () => (pace ? go(current) : go(current.children[0] ?? root, true)),
    slowly: () => go(root, true),
    download: () => downloadPgn(pgn),
  });
  slider.oninput = () => go(mainLine[slider.valueAsNumber]);
  list.onclick = ({ target }) => go(nodes.find((node) => node.element === target));
  const onKey = (event: KeyboardEvent): void => {
    const step = { Home: steps.first, ArrowLeft: steps.previous, ArrowRight: steps.next, End: steps.last }[event.key];
    const isForField = event.target !== slider && (event.target as Element).matches("input,select");
    if (!step || event.shiftKey || event.altKey || event.metaKey || isForField) return;
    event.preventDefault();
    step();
  };
  figure.addEventListener("keydown", onKey, true);

  board.beforePrinting(() => {
    const [read, wasPlaying] = [current, pace];
    setPace("");
    show(first);
    return () => {
      show(read);
      setPace(wasPlaying);
    };
  });

  show(current);
  whileWatched(figure, (isWatched) => setPace(isWatched ? unattended || pace : ""));
}

/** The move as the list has it, with its number even where the list leaves that out. */
function labelOf(node: MoveNode): string {
  const text = node.element?.textContent ?? "";
  return /^\d/.test(text) || !node.parent ? text : `${moveNumber(node.parent.position)} ${text}`;
}
