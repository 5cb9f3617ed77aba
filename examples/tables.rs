//! Times the endgame tables and checks them against others.
//!
//! - `tables build ENDING` builds and packs an ending and all it depends on, and prints each one's longest win and size.
//! - `tables list` prints seeded positions of all 35 endings, a million unless a count follows, as lines of
//!   `FEN|plies`: positive for a win, negative or 0 for a loss, and `draw` otherwise. `bench/tables.py` reads them.

use std::{
    env,
    io::{self, BufWriter, Write},
    iter,
    ops::ControlFlow,
    process::ExitCode,
    time::Instant,
};

use fastrand::Rng;
use shakmaty::{Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Position, Setup, Square, fen::Fen};
use tabiya::chess::tables::{Material, Table, Tables, Value};

/// The tables as a cache would give them back.
fn build(materials: Vec<Material>) -> Tables {
    let (mut built, mut loaded) = (Tables::default(), Tables::default());
    for material in materials {
        let table = Table::build(material, &built, |_| ControlFlow::Continue(())).expect("they come in order");
        let table = table.packed();
        let bytes = table.to_bytes();
        let started = Instant::now();
        loaded.insert(Table::from_bytes(&bytes).expect("they were just written"));
        let loading = started.elapsed();
        let longest = table.longest_win().moves().map_or("no mate".into(), |moves| format!("mate in {moves}"));
        eprintln!("{material}: {longest}, {} bytes, loaded in {loading:.1?}", bytes.len());
        built.insert(table);
    }
    loaded
}

/// A legal position with either colour as the stronger side. If a move would allow en passant, it may be played.
fn position(material: Material, rng: &mut Rng) -> Option<Chess> {
    let mut board = Board::empty();
    for piece in material.pieces().chain(Color::ALL.map(Color::king)) {
        board.set_piece_at(Square::new(rng.u32(..64)), piece);
    }
    if rng.bool() {
        board.mirror();
    }
    let setup = Setup { board, turn: Color::from_white(rng.bool()), ..Setup::empty() };
    let chess = Chess::from_setup(setup, CastlingMode::Standard).ok().filter(|c| Material::of(c) == Some(material))?;
    let steps = chess.legal_moves().into_iter().filter(|m| m.is_zeroing());
    let offer = steps.flat_map(|m| chess.clone().play(m).ok()).find(|after| after.legal_ep_square().is_some());
    Some(offer.filter(|_| rng.bool()).unwrap_or(chess))
}

fn list(count: usize) -> io::Result<()> {
    let materials = Material::all();
    let tables = build(materials.clone());
    let (mut rng, mut out) = (Rng::with_seed(1851), BufWriter::new(io::stdout().lock()));
    for &material in materials.iter().cycle().take(count) {
        let chess = iter::repeat_with(|| position(material, &mut rng)).flatten().next().expect("it never ends");
        let fen = Fen::from_position(&chess, EnPassantMode::Legal);
        let value = tables.probe(&chess).expect("every table is there");
        let best = tables.moves(&chess).expect("every table is there").first().map(|&(_, best)| best);
        assert!(best.is_none_or(|best| best == value), "{fen} is {value:?}, but its best move is {best:?}");
        match value {
            Value::Win(plies) => writeln!(out, "{fen}|{plies}")?,
            Value::Draw => writeln!(out, "{fen}|draw")?,
            Value::Loss(plies) => writeln!(out, "{fen}|{}", -i32::from(plies))?,
        }
    }
    out.flush()
}

fn main() -> io::Result<ExitCode> {
    let args: Vec<String> = env::args().skip(1).collect();
    match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["build", name] if let Some(material) = Material::named(name) => drop(build(material.with_all_dependencies())),
        ["list"] => list(1_000_000)?,
        ["list", count] if let Ok(count) = count.parse() => list(count)?,
        _ => {
            eprintln!("Usage: tables build ENDING (such as KRvKP), or tables list [COUNT]");
            return Ok(ExitCode::from(2));
        }
    }
    Ok(ExitCode::SUCCESS)
}
