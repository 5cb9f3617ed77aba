//! The programming languages that a code block may name.

use std::sync::LazyLock;

use syntect::parsing::SyntaxSet;

pub static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(two_face::syntax::extra_newlines);

pub fn is_language(name: &str) -> bool {
    SYNTAXES.find_syntax_by_token(name).is_some()
}
