//! `tabiya import`.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use encoding_rs::Encoding;
use shakmaty::Color;

use super::{
    Failure, Outcome, create,
    terminal::{self, counted},
};
use crate::{
    chess::notation::Notation,
    commands::import::{Import, Neighbours, Options},
    findings::{Finding, did_you_mean, list_of},
    formats::puzzle_csv::{self, Filter},
    inputs::files::{MAX_DATA_MB, read_limited},
    text::Source,
};

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// PGN files, Lichess studies or Lichess puzzle CSV files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The folder for the lessons, such as my-course/content/endings
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// The files' encoding, such as windows-1252
    #[arg(long, value_name = "NAME", default_value = "utf-8", value_parser = parse_encoding)]
    encoding: &'static Encoding,
    /// The files' piece letters: en, de, fr, es, it or nl
    #[arg(long, value_name = "LANG", default_value = "en", value_parser = parse_notation)]
    notation: Notation,
    /// The side at the bottom, who also solves gamebook chapters, where a PGN file does not say: white or black
    #[arg(long, value_name = "SIDE", value_parser = parse_side)]
    orientation: Option<Color>,
    /// Make each PGN game a puzzle to solve
    #[arg(long)]
    puzzles: bool,
    /// Make each file or study one drill of this side's repertoire: white or black
    #[arg(long, value_name = "SIDE", value_parser = parse_side, conflicts_with = "puzzles")]
    drill: Option<Color>,
    /// Take only the first N games or puzzles
    #[arg(long, value_name = "N")]
    limit: Option<NonZeroUsize>,
    /// Only puzzles with one of these themes, such as fork,backRankMate
    #[arg(long, value_name = "THEME", value_delimiter = ',', help_heading = "Puzzle CSV")]
    theme: Vec<String>,
    /// Only puzzles rated N or more
    #[arg(long, value_name = "N", help_heading = "Puzzle CSV")]
    min_rating: Option<u32>,
    /// Only puzzles rated N or less
    #[arg(long, value_name = "N", help_heading = "Puzzle CSV")]
    max_rating: Option<u32>,
}

const EXAMPLES: &str = "\
Examples:
  tabiya import study.pgn --into my-course/content/philidor
  tabiya import partien.pgn --into content/partien --encoding windows-1252 --notation de
  tabiya import london.pgn --into content/london --drill white
  tabiya import puzzles.csv --into content/forks --theme fork --max-rating 1200 --limit 48";

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or("name an encoding such as `windows-1252` or `utf-16le`")
}

fn parse_notation(name: &str) -> Result<Notation, String> {
    Notation::from_name(name).ok_or_else(|| format!("write {}", list_of(Notation::NAMES.map(|(name, _)| name), "or")))
}

fn parse_side(name: &str) -> Result<Color, &'static str> {
    name.to_lowercase().parse().map_err(|_| "write `white` or `black`")
}

pub fn run(args: Args) -> Outcome {
    if let Some(missing) = args.files.iter().find(|file| !file.is_file()) {
        let why = if missing.is_dir() { "is a folder; name the files in it" } else { "does not exist" };
        return Err(Failure::Usage(format!("`{}` {why}", missing.display())));
    }
    if args.min_rating.zip(args.max_rating).is_some_and(|(min, max)| min > max) {
        return Err(Failure::Usage("`--min-rating` is above `--max-rating`".to_owned()));
    }
    let neighbours = Neighbours(create::names_in(&args.into)?);
    let options = Options {
        notation: args.notation,
        orientation: args.orientation,
        as_puzzles: args.puzzles,
        drill: args.drill,
        filter: Filter { themes: args.theme, min_rating: args.min_rating, max_rating: args.max_rating },
        limit: args.limit.map(NonZeroUsize::get),
    };

    let mut findings = Vec::new();
    let read = |path: &PathBuf| read_file(path, args.encoding).map_err(|error| findings.push(*error)).ok();
    let sources: Vec<Source> = args.files.iter().filter_map(read).collect();
    if let Some(pgn) = sources.iter().find(|file| options.filter.is_set() && !puzzle_csv::is_table(file)) {
        let message = format!("themes and ratings filter only a puzzle CSV, and `{}` is not one", pgn.name);
        return Err(Failure::Usage(message));
    }
    if let Some(table) = sources.iter().find(|file| args.drill.is_some() && puzzle_csv::is_table(file)) {
        return Err(Failure::Usage(format!("`--drill` takes PGN, and `{}` is a table of puzzles", table.name)));
    }
    let mut import = Import::read(&sources, &options);
    findings.append(&mut import.findings);
    terminal::print_findings(&findings);
    if findings.iter().any(Finding::is_error) {
        return Err(Failure::Fault("nothing was imported".to_owned()));
    }
    if import.lessons() == 0 {
        return Err(Failure::Fault(why_empty(&sources, &options.filter)));
    }

    let summary = summary(&import, &args.into);
    let folder = std::path::absolute(&args.into).unwrap_or_else(|_| args.into.clone());
    let files = import.into_files(&folder.to_string_lossy(), &neighbours);
    if let Some(twin) = neighbours.repeated_by(&files) {
        let twin = args.into.join(twin);
        let message =
            format!("`{}` already exists, so nothing was written; import into another folder", twin.display());
        return Err(Failure::Fault(message));
    }
    create::create_all(&args.into, files.iter().map(|file| (Path::new(&file.name), file.text.as_bytes())))?;
    terminal::print_status("Imported", &summary);
    if !folder.iter().any(|part| part == "content") {
        terminal::print_status("Next", "move the lessons into a site's content/ folder; `tabiya new DIR` makes a site");
    }
    Ok(())
}

fn read_file(path: &Path, encoding: &'static Encoding) -> Result<Source, Box<Finding>> {
    let name = path.display().to_string();
    let bytes = read_limited(path, MAX_DATA_MB, "data file")
        .map_err(|fault| Finding::in_file(fault.code, &name, fault.message))?;
    Source::from_bytes(&name, &bytes, encoding, "; say which with `--encoding`").map_err(|finding| {
        finding.hint("for a file from ChessBase or Excel on Windows, try `--encoding windows-1252`").into()
    })
}

fn summary(import: &Import, folder: &Path) -> String {
    let counts = [(import.games, "game"), (import.puzzles, "puzzle")].into_iter().filter(|&(count, _)| count > 0);
    let what: Vec<String> = counts.map(|(count, noun)| counted(count, noun)).collect();
    format!("{} as {} in {}", what.join(" and "), counted(import.lessons(), "lesson"), folder.display())
}

fn why_empty(sources: &[Source], filter: &Filter) -> String {
    if !filter.is_set() {
        return "there is nothing to import".to_owned();
    }
    let present: Vec<String> = sources.iter().flat_map(|file| puzzle_csv::themes_in(&file.text)).collect();
    match filter
        .themes
        .iter()
        .find(|wanted| present.iter().all(|theme| puzzle_csv::themes::find(theme, wanted).is_none()))
    {
        Some(absent) => {
            let hint = did_you_mean(absent, present.iter().map(String::as_str));
            let hint = hint.unwrap_or_else(|| format!("the themes are {}", list_of(&present, "and")));
            format!("no puzzle has the theme `{absent}`; {hint}")
        }
        None => "no puzzle passes the filters; widen the range of ratings".to_owned(),
    }
}
