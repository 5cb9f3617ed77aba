//! Writes the objects that answers are made of. It is far smaller than `serde_json`, and every live page loads it.

use shakmaty::{Piece, Square};
use tabiya::chess::san::push_square;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(typescript_custom_section)]
const JSON: &str = r#"
/** The JSON text of a `T`. A square or a piece that is absent is "". */
export type Json<T> = string & { readonly parsed: T };
"#;

/// An object or array under construction. Its text is moves, FENs and keys, none of which needs escaping.
pub struct Json {
    text: String,
    closer: char,
}

impl Json {
    pub fn object() -> Self {
        Json { text: "{".into(), closer: '}' }
    }

    pub fn array() -> Self {
        Json { text: "[".into(), closer: ']' }
    }

    /// `value` is JSON already. The items of an array have an empty `name`.
    pub fn raw(&mut self, name: &str, value: &str) -> &mut Self {
        if self.text.len() > 1 {
            self.text.push(',');
        }
        if !name.is_empty() {
            self.quote(name);
            self.text.push(':');
        }
        self.text.push_str(value);
        self
    }

    pub fn text(&mut self, name: &str, value: &str) -> &mut Self {
        self.raw(name, "").quote(value);
        self
    }

    pub fn square(&mut self, name: &str, square: Option<Square>) -> &mut Self {
        let mut text = String::new();
        square.into_iter().for_each(|square| push_square(&mut text, square));
        self.text(name, &text)
    }

    pub fn piece(&mut self, name: &str, piece: Option<Piece>) -> &mut Self {
        let mut text = String::new();
        if let Some(Piece { color, role }) = piece {
            text.push(color.char());
            text.push(role.upper_char());
        }
        self.text(name, &text)
    }

    pub fn end(&mut self) -> String {
        self.text.push(self.closer);
        std::mem::take(&mut self.text)
    }

    fn quote(&mut self, text: &str) {
        self.text.push('"');
        self.text.push_str(text);
        self.text.push('"');
    }
}
