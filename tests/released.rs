//! A program written against the first release still compiles and gives its answers.

#![allow(deprecated)]

use std::{collections::BTreeSet, fs, sync::Arc};

use tabiya::{
    blocks::{self, Block, Databases, Endings, Kind, Services, Style, calculator::Calculator},
    chess::{Position, labs::queens, marks::Mark, notation::Notation},
    cli::terminal,
    diagnostic::{Diagnostic, Fault, Severity},
    fide, import, markdown,
    pgn::{self, Game, Note, Outcome, Ply, ReadOptions},
    picture::{Colours, Picture, PieceSet},
    puzzle_csv, serve,
    site::{
        self,
        cache::Cache,
        config::{Config, Limits},
        links,
        load::SiteFolder,
        outline::Outline,
        output::Contents,
        theme::Theme,
        vendor::Fetch,
    },
    text::{Source, Strings},
};

const LESSON: &str = "# Fool\n\nMate ends it (FIDE 5.1.1).\n\n```game\nid: fool\n1. f3 e5 2. g4 Qh4#\n```\n";

fn site_with(lesson: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("content")).unwrap();
    fs::write(folder.path().join("content/index.md"), lesson).unwrap();
    folder
}

#[test]
fn a_site_compiles_and_is_written() {
    let options = site::Options {
        base_url: None,
        drafts: false,
        use_cache: false,
        fetch: Fetch::Skip,
        list_blocks: true,
        draw_cards: false,
        progress: Arc::new(|_, _, _| {}),
    };
    let folder = site_with(LESSON);
    let (output, site::Report { diagnostics, blocks, pages, also_read }) = site::compile(folder.path(), &options);
    let _: BTreeSet<std::path::PathBuf> = also_read;
    assert_eq!((diagnostics, &blocks[0]["plies"], pages), (vec![], &4.into(), 1));
    let output = output.unwrap();
    assert!(matches!(output.files["index.html"], Contents::Bytes(_)) && output.collisions().is_empty());
    site::write::write(&output, &folder.path().join("out")).unwrap();
    assert!(folder.path().join("out/embed/fool/index.html").is_file());
    assert!(serve::latest::Latest::default().publish(Some(output), Vec::new()));

    let (output, report) = site::compile(site_with("```game\n1. e5\n```").path(), &options);
    let Diagnostic { severity, file, line, column, message, hint: _, quote: _ } = &report.diagnostics[0];
    assert_eq!(
        (output.is_none(), *severity, file.as_str(), *line, *column),
        (true, Severity::Error, "content/index.md", 2, 4)
    );
    assert!(
        terminal::render_diagnostic(&report.diagnostics[0], &annotate_snippets::Renderer::plain()).contains(message)
    );
}

#[test]
fn the_phases_can_be_wired_by_hand() {
    let (folder, mut found) = (site_with(LESSON), Vec::new());
    let folder = SiteFolder::open(folder.path()).unwrap();
    let loaded = folder.load(&mut found);
    let config = Config::read(loaded.config.as_ref(), None, &mut found);
    let limits = Limits { perft_lines: 1000, mate_positions: 1000 };
    let calculator = Arc::new(Calculator { cache: Cache::default(), limits, progress: Arc::new(|_, _, _| {}) });
    let theme = Theme::new(loaded.overrides, &config, &folder, &calculator, &mut found);
    let outline = Outline::new(loaded.pages, loaded.files, false, &theme, &mut found);
    let services =
        Services { config: &config, folder: &folder, calculator: &calculator, databases: &Databases::default() };
    let style = Style { tera: &theme.tera, strings: &theme.strings, notation: config.shown_notation() };

    let document = markdown::compile(&outline, 0, services, &style, true);
    assert!(document.html.contains("data-tabiya=\"game\"") && document.is_live);
    assert_eq!((document.own_title.as_deref(), document.citations[0].0.number), (Some("Fool"), "5.1.1"));
    assert!(links::check_anchors(&outline, &[document]).is_empty());

    let (kind, page) = (Kind::named("pgn").unwrap(), &outline.pages[0].source);
    let (block, faults) = Block::check(kind, "1. e4 e5", page, services, &mut Endings::default(), &mut found);
    let block = block.unwrap();
    assert_eq!(block.figures[0].content.line().unwrap().1[1].san, "e5");
    assert!(block.render(&style).unwrap().html.contains("data-move=\"e7e5\""));
    assert_eq!((faults, found), (vec![], vec![]));
    assert_eq!(calculator.perft(&Default::default(), 2).unwrap()[1].nodes, 400);
}

#[test]
fn games_are_read_built_and_written() {
    let options = ReadOptions { notation: Notation::English, start: Position::default(), is_own: true };
    let mut faults: Vec<Fault> = Vec::new();
    let Game { tags, start, intro, line, outcome, span, is_whole } =
        pgn::read("1. e4! {Best.} (1. d4) e5+ *", &options, &mut faults).remove(0);
    let Ply { played, san, glyphs, before, note: Note { text, marks, diagram }, variations, span: at } =
        line[0].clone();
    assert_eq!(
        (&*san, &glyphs[..], &*text, &*variations[0][0].san, outcome),
        ("e4", &[1][..], "Best.", "d4", Outcome::Unknown)
    );
    let line = vec![Ply { played, san, glyphs, before, note: Note { text, marks, diagram }, variations, span: at }];
    assert!(
        pgn::write_game(&Game { tags, start, intro, line, outcome, span, is_whole })
            .ends_with("1. e4! {Best.} (1. d4) *\n")
    );
    let Fault { severity, span, message: _, hint } = faults.remove(0);
    assert_eq!((severity, span, hint.as_deref()), (Severity::Error, 23..26, Some("write `e5`")));

    let table = "FEN,Solution,Themes\n6k1/5ppp/8/8/8/8/8/3R2K1 w - - 0 1,d1d8,backRankMate\n";
    let rows = puzzle_csv::read(table, Notation::English, &Default::default(), 1, &mut faults);
    assert_eq!(rows[0].tag("Theme"), Some("Back rank mate"));
    let options = import::Options {
        notation: Notation::English,
        orientation: None,
        as_puzzles: false,
        filter: Default::default(),
        limit: None,
    };
    let files =
        import::Import::read(&[Source::new("a.csv", table)], &options).into_files("a", &import::Neighbours(Vec::new()));
    assert!(files[1].text.contains("Rd8#"));
}

#[test]
fn moved_items_are_at_their_old_paths() {
    let picture: Picture = blocks::standalone_diagram(&Source::new("block", "arrows: e2e4")).0.unwrap();
    assert!(matches!(picture.marks[..], [Mark::Arrow(..)]));
    assert!(picture.standalone_svg("", &PieceSet::BuiltIn, &Colours::default(), Strings::english()).contains("<svg"));
    assert_eq!(queens::solutions(8).len(), 92);
    assert!(fide::check("3.8.2", 0..5).is_ok() && fide::check("3.99", 0..4).is_err());
}
