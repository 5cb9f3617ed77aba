//! Interface strings and piece letters.

use std::collections::BTreeSet;

use tabiya::text::Strings;

use crate::support::{Site, files_in};

const PUZZLE: &str = "```puzzle\nfen: 6k1/5ppp/8/8/8/8/8/3R2K1 w\nmate: 1\n```\n";

fn placeholders(text: &str) -> BTreeSet<&str> {
    text.split('{').skip(1).map(|rest| rest.split('}').next().unwrap()).collect()
}

#[test]
fn translations_use_only_english_keys_and_placeholders() {
    let english = Strings::english();
    let known: BTreeSet<String> = english.keys().collect();
    let tables = files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/strings").as_ref());
    assert_eq!(tables.keys().map(|name| &name[..2]).collect::<Vec<_>>(), ["de", "en", "es", "fr", "it", "nl"]);
    for (name, bytes) in tables {
        let table: Strings = toml::from_slice(&bytes).unwrap();
        for key in table.keys() {
            assert!(known.contains(&key), "{name}: {key} is not in en.toml");
            let (text, given) = (table.get(&key), placeholders(english.get(&key)));
            assert!(placeholders(text).is_subset(&given), "{name}: {key} has an unknown placeholder");
            assert!(text.matches('|').count() <= usize::from(given.contains("n")), "{name}: {key} has no plural");
        }
    }
}

#[test]
fn each_language_has_its_words_and_piece_letters() {
    for (language, knight, task) in [
        ("de", "Sf3", "Weiß zieht und setzt in 1 Zug matt."),
        ("es", "Cf3", "Juegan blancas y dan mate en 1."),
        ("fr", "Cf3", "Les Blancs jouent et font mat en 1 coup."),
        ("it", "Cf3", "Il Bianco muove e dà matto in 1 mossa."),
        ("nl", "Pf3", "Wit speelt en geeft mat in 1."),
    ] {
        let site = Site::with_page(&format!("{PUZZLE}\n```game\n1. {knight}\n```"));
        site.write("content/site.toml", format!("language = '{language}-BE'\nnotation = '{language}'"));
        let page = site.build().read("output/index.html");
        for wanted in [&format!("lang=\"{language}-BE\""), knight, task, "Td8#"] {
            assert!(page.contains(wanted), "{language}: {wanted}");
        }
    }
}

#[test]
fn figurines_and_a_sites_own_strings_reach_pages_and_scripts() {
    let site = Site::with_page(PUZZLE);
    let strings = "[strings]\nsearch.title = '<Finden>'\npuzzle.solved = 'Bravo!'";
    site.write("content/site.toml", format!("language = 'de'\nfigurines = true\n{strings}"));
    let page = site.build().read("output/index.html");
    assert!(page.contains("♖d8#") && page.contains(">&lt;Finden&gt;</a>") && page.contains(">Tipp</button>"));
    assert!(site.read("output/404.html").contains("Seite nicht gefunden"));
    let for_scripts = site.read("output/tabiya/strings.json");
    assert!(for_scripts.contains("Bravo!") && for_scripts.contains("Schachmatt."));
    let common = site.read("output/tabiya/strings-common.json");
    assert!(common.contains("Bravo!") && !common.contains("play.thinking") && for_scripts.contains("play.thinking"));
}
