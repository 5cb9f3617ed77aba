//! The files of `templates/`, which the binary carries.

use include_dir::{Dir, include_dir};

pub static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");

pub fn built_in_file(name: &str) -> Option<&'static [u8]> {
    BUILT_IN.get_file(name).map(|file| file.contents())
}
