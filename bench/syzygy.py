"""For each FEN on standard input, prints the Syzygy result for the side to move: 1, 0 or -1."""

import sys

import chess
import chess.syzygy

with chess.syzygy.open_tablebase(sys.argv[1]) as tables:
    for line in sys.stdin:
        result = tables.probe_wdl(chess.Board(line))
        print((result > 0) - (result < 0), flush=True)
