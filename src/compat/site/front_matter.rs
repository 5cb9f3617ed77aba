use serde_json::Value;

pub use crate::inputs::front_matter::Menu;
use crate::{
    compat::diagnostic::{Fault, with_faults},
    inputs::front_matter,
};

#[derive(Debug, Clone, Default)]
#[deprecated = "use `Project`"]
pub struct FrontMatter {
    pub title: Option<String>,
    pub description: Option<String>,
    pub menu: Menu,
    pub weight: Option<f64>,
    pub draft: bool,
    pub layout: Option<String>,
    pub opens_in_3d: bool,
    pub extra: Value,
}

impl FrontMatter {
    pub(super) fn of(
        front_matter::FrontMatter { title, description, menu, weight, draft, layout, opens_in_3d, extra, .. }: front_matter::FrontMatter,
    ) -> Self {
        FrontMatter { title, description, menu, weight, draft, layout, opens_in_3d, extra }
    }

    /// Also returns where the body starts.
    pub fn read(text: &str, layouts: &[String], faults: &mut Vec<Fault>) -> (Self, usize) {
        let (read, body_start) = with_faults(faults, |faults| front_matter::FrontMatter::read(text, layouts, faults));
        (FrontMatter::of(read), body_start)
    }

    pub fn is_stage(&self) -> bool {
        front_matter::FrontMatter { layout: self.layout.clone(), ..Default::default() }.is_stage()
    }
}
