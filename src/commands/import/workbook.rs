//! A ChessForge workbook, retold in the tags of a Lichess study.

use crate::formats::pgn::{Game, Tag};

/// Takes the workbook's cover out of `games`, and returns its title. A drill is of the whole book, not of each chapter.
pub fn open(games: &mut Vec<Game>, is_drill: bool) -> Option<String> {
    let title = games.first()?.tag("ChessForgeWorkbook")?.to_owned();
    let cover = games.remove(0);
    let mut chapter = title.clone();
    for game in games {
        game.tag("ChapterTitle").into_iter().for_each(|own| own.clone_into(&mut chapter));
        let kind = game.tag("ContentType").unwrap_or_default().to_lowercase();
        let facing = match kind.as_str() {
            "exercise" => None,
            "model game" => cover.tag("TrainingSide").or(cover.tag("GameBoardOrientation")),
            _ => cover.tag("TrainingSide").or(cover.tag("StudyBoardOrientation")),
        };
        let mut added = vec![("StudyName", if is_drill { &title } else { &chapter }.as_str())];
        added.extend(facing.filter(|_| game.orientation().is_none()).map(|side| ("Orientation", side)));
        // These have "CHAPTER" for White and the chapter's title for Black.
        if kind == "study tree" || kind == "intro" {
            game.tags.retain(|tag| tag.name != "White" && tag.name != "Black");
            added.push(("ChapterName", &chapter));
        }
        added.extend(cover.tag("TrainingSide").filter(|_| kind == "study tree").map(|side| ("TrainingSide", side)));
        let tag = |(name, value): (&str, &str)| Tag { name: name.into(), value: value.into(), span: game.span.clone() };
        let added: Vec<Tag> = added.into_iter().map(tag).collect();
        game.tags.retain(|tag| tag.name != "ChapterTitle");
        game.tags.splice(..0, added);
    }
    Some(title)
}
