// Seeded play in every ending of up to four pieces, with the widget's own judge held against the Syzygy tables.
// Usage: node bench/practice-play.js SYZYGY_FOLDER

import { Board, Chess, defaultSetup, SquareSet } from "chessops";
import { makeFen } from "chessops/fen";
import { moveAt, practice, wordsOf } from "../tests/unit/practising.js";
import { seeded } from "../tests/unit/support.js";
import { report } from "./measure.js";
import { startOracle } from "./practice-oracle.js";

const GAMES = 700;
const TRIES = 12;
const ROLES = ["queen", "rook", "bishop", "knight", "pawn"];
const random = seeded(1);
const oracle = startOracle(process.argv[2]);

function randomStart() {
  const color = () => (random(2) ? "white" : "black");
  const others = Array.from({ length: random(5) ? 2 : 1 }, () => ({ role: ROLES[random(5)], color: color() }));
  const pieces = [{ role: "king", color: "white" }, { role: "king", color: "black" }, ...others];
  const board = Board.empty();
  for (const piece of pieces) board.set(random(64), piece);
  const setup = { ...defaultSetup(), board, turn: color(), castlingRights: SquareSet.empty() };
  const isOpen = Chess.fromSetup(setup).unwrap(
    (position) => !position.isEnd(),
    () => false,
  );
  return isOpen ? makeFen(setup) : randomStart();
}

const count = { moves: 0, refused: 0, replies: 0, disagreements: 0 };
function expect(holds, what) {
  if (!holds) console.error(what);
  count.disagreements += Number(!holds);
}

for (let game = 0; game < GAMES; game += 1) {
  const fen = randomStart();
  const aim = await oracle.result(fen);
  if (aim < 0) continue;
  const { judge, first } = practice(fen, aim ? "mate" : "draw", { within: aim ? undefined : 20, variety: game });
  for (let turn = first, tries = 0; turn && tries < TRIES; tries += 1) {
    const options = await oracle.moves(turn.scene.position.fen);
    const { san, result, fen: after } = options[random(options.length)];
    const ruling = await judge.judge(turn, moveAt(turn, san));
    const what = `${turn.scene.position.fen}, ${san}: ${wordsOf(ruling)}`;
    // Syzygy knows nothing of repetition.
    if (/three times/.test(what)) break;
    count.moves += 1;
    count.refused += Number(!!ruling.isWrong);
    expect(!!ruling.isWrong === result < aim, what);
    if (ruling.isWrong) expect(/only draws/.test(what) === (result === 0), what);
    const reply = ruling.scenes.find(({ position }, place) => place === 1 && position !== turn.scene.position);
    if (reply) {
      count.replies += 1;
      expect((await oracle.result(reply.position.fen)) === result, `${after}: the reply gives something away`);
    }
    turn = ruling.next;
  }
}
oracle.stop();
const work = `Practice: ${count.moves} moves, ${count.refused} refused, and ${count.replies} replies`;
report(work, `${count.disagreements} disagree with Syzygy`, "", "");
process.exitCode = Number(count.disagreements > 0);
