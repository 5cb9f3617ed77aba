use serde_json::{Map, Value};

use super::settings::{Entry, Settings};
use crate::{
    findings::{Code, Fault},
    text::{Excerpt, span_in},
};

#[derive(Debug, Clone, Default)]
pub struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    pub menu: Menu,
    pub weight: Option<f64>,
    pub draft: bool,
    pub is_homework: bool,
    pub layout: Option<String>,
    pub opens_in_3d: bool,
    pub extra: Value,
    /// The keys of other tools, which are in `extra` too.
    pub foreign: Map<String, Value>,
}

/// What Jekyll, Hugo and Obsidian usually have. Keys that would change a page's address are not among them.
const FOREIGN_KEYS: &str = "published publish headless private summary excerpt nav_order sidebar_position linkTitle date \
    lastmod last_modified_at created modified updated author authors tags tag categories category keywords series aliases \
    alias cssclass cssclasses image images cover subtitle toc comments math params lang";

/// The settings that keep a page or its answers from readers.
const GUARDS: [(&str, &str); 5] =
    [("draft", "true"), ("homework", "true"), ("private", "true"), ("published", "false"), ("publish", "false")];

/// A line of prose that was meant to be front matter, so that what it should hide would be published.
pub fn stray_setting(run: &Excerpt) -> Option<Fault> {
    let line = run.text.lines().find(|line| {
        let mut joints = GUARDS.iter().filter_map(|(key, value)| line.strip_prefix(key)?.strip_suffix(value));
        joints.any(|joint| matches!(joint.trim(), ":" | "="))
    })?;
    let message = format!("`{line}` is outside the front matter, and has no effect");
    let fault = Code::StraySetting.at(run.source_span(span_in(&run.text, line)), message);
    Some(fault.hint("put it between two lines `---` at the very top of the file"))
}

/// The layouts of other tools' themes are ordinary pages.
fn read_layout(settings: &mut Settings, layouts: &[String]) -> Option<String> {
    let own: Vec<_> = layouts.iter().map(|name| (name.as_str(), name)).collect();
    let is_foreign =
        |name: &str| ["default", "post", "single", "home"].contains(&name) && !layouts.iter().any(|own| own == name);
    let entry = settings.take_entry("layout", "a name", |entry| Some(entry.clone()))?;
    if entry.value.as_str().is_some_and(is_foreign) { None } else { settings.choose(&entry, &own).cloned() }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Menu {
    #[default]
    Title,
    Label(String),
    Hidden,
}

impl FrontMatter {
    /// Also returns where the body starts.
    pub fn read(text: &str, layouts: &[String], faults: &mut Vec<Fault>) -> (Self, usize) {
        let opening = text.trim_start_matches('\n').split_inclusive('\n').next().unwrap_or_default();
        let fence = opening.trim_end();
        if fence != "---" && fence != "+++" {
            return (FrontMatter::default(), 0);
        }
        let start = span_in(text, opening).end;
        let Some(closing) = text[start..].split_inclusive('\n').find(|line| line.trim_end() == fence) else {
            let fault = Code::BadSettings.at(start - opening.len()..start, "the front matter is never closed");
            faults.push(fault.hint(format!("end it with a line `{fence}`")));
            return (FrontMatter::default(), start);
        };
        let closing = span_in(text, closing);
        let inside = &text[start..closing.start];

        let mut settings = if fence == "---" { Settings::from_yaml(inside) } else { Settings::from_toml(inside) };
        let mut front_matter = FrontMatter {
            title: settings.text("title"),
            description: settings.text("description"),
            menu: (settings.take("menu", "a short name or `false`", |value| match value {
                Value::Bool(shown) => Some(if *shown { Menu::Title } else { Menu::Hidden }),
                // Hugo's own menus.
                Value::Array(_) | Value::Object(_) => Some(Menu::Title),
                _ => value.as_str().map(|label| Menu::Label(label.to_owned())),
            }))
            .unwrap_or_default(),
            weight: settings
                .take("weight", "a number", |value| value.as_f64().or_else(|| value.as_str()?.parse().ok())),
            draft: settings.flag("draft").unwrap_or(false),
            is_homework: settings.flag("homework").unwrap_or(false),
            layout: read_layout(&mut settings, layouts),
            opens_in_3d: settings.choice("view", &[("2d", false), ("3d", true)]).unwrap_or(false),
            extra: settings.take("extra", "a table", |table| Some(table.clone())).unwrap_or_default(),
            foreign: Map::new(),
        };
        front_matter.adopt_foreign_keys(&mut settings);
        faults.extend(settings.finish().into_iter().map(|fault| fault.shifted(start)));
        (front_matter, closing.end)
    }

    fn adopt_foreign_keys(&mut self, settings: &mut Settings) {
        for Entry { key, value, .. } in settings.take_any(&FOREIGN_KEYS.split_whitespace().collect::<Vec<_>>()) {
            let text = || value.as_str().map(str::to_owned);
            let flag = value.as_bool().or_else(|| crate::text::flag(&text()?.to_lowercase()));
            match key.to_lowercase().as_str() {
                "published" | "publish" => self.draft |= flag == Some(false),
                "headless" | "private" => self.draft |= flag == Some(true),
                "summary" | "excerpt" => self.description = self.description.take().or_else(text),
                "nav_order" | "sidebar_position" => self.weight = self.weight.or(value.as_f64()),
                "linktitle" if self.menu == Menu::Title => self.menu = text().map_or(Menu::Title, Menu::Label),
                _ => {}
            }
            self.foreign.insert(key, value);
        }
        if !self.foreign.is_empty() && (self.extra.is_null() || self.extra.is_object()) {
            let own = self.extra.as_object().cloned().unwrap_or_default();
            self.extra = Value::Object(self.foreign.clone().into_iter().chain(own).collect());
        }
    }

    pub fn is_stage(&self) -> bool {
        self.layout.as_deref() == Some("stage")
    }
}
