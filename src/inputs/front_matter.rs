use serde_json::Value;

use super::settings::Settings;
use crate::findings::{Code, Fault};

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
        let start = crate::text::span_in(text, opening).end;
        let Some(closing) = text[start..].split_inclusive('\n').find(|line| line.trim_end() == fence) else {
            let fault = Code::BadSettings.at(start - opening.len()..start, "the front matter is never closed");
            faults.push(fault.hint(format!("end it with a line `{fence}`")));
            return (FrontMatter::default(), start);
        };
        let closing = crate::text::span_in(text, closing);
        let inside = &text[start..closing.start];

        let mut settings = if fence == "---" { Settings::from_yaml(inside) } else { Settings::from_toml(inside) };
        let front_matter = FrontMatter {
            title: settings.text("title"),
            description: settings.text("description"),
            menu: (settings.take("menu", "a short name or `false`", |value| match value {
                Value::Bool(shown) => Some(if *shown { Menu::Title } else { Menu::Hidden }),
                _ => value.as_str().map(|label| Menu::Label(label.to_owned())),
            }))
            .unwrap_or_default(),
            weight: settings
                .take("weight", "a number", |value| value.as_f64().or_else(|| value.as_str()?.parse().ok())),
            draft: settings.flag("draft").unwrap_or(false),
            is_homework: settings.flag("homework").unwrap_or(false),
            layout: settings
                .choice("layout", &layouts.iter().map(|name| (name.as_str(), name)).collect::<Vec<_>>())
                .cloned(),
            opens_in_3d: settings.choice("view", &[("2d", false), ("3d", true)]).unwrap_or(false),
            extra: settings.take("extra", "a table", |table| Some(table.clone())).unwrap_or_default(),
        };
        faults.extend(settings.finish().into_iter().map(|fault| fault.shifted(start)));
        (front_matter, closing.end)
    }

    pub fn is_stage(&self) -> bool {
        self.layout.as_deref() == Some("stage")
    }
}
