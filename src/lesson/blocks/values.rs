//! A block's options, declared as data: checking, hints and completion all read the one declaration.

use std::panic::RefUnwindSafe;

use shakmaty::{Color, Square};

use crate::{findings::list_of, text};

pub struct Opt<V> {
    name: &'static str,
    pub value: V,
    about: &'static str,
}

impl<V> Opt<V> {
    pub const fn new(name: &'static str, value: V, about: &'static str) -> Self {
        Opt { name, value, about }
    }
}

/// An option, whatever its type.
pub trait Declared: Sync + RefUnwindSafe {
    fn name(&self) -> &'static str;
    /// Completes "it gives …".
    fn about(&self) -> &'static str;
    fn wanted(&self) -> String;
    fn words(&self) -> Vec<&'static str>;
}

/// What an option's value may be.
pub trait Value: Sync + RefUnwindSafe {
    type Read;

    /// `text` is in lower case.
    fn read(&self, text: &str) -> Option<Self::Read>;

    /// Completes "it must be …".
    fn wanted(&self) -> String {
        list_of(self.words(), "or")
    }

    /// The fixed words among its values.
    fn words(&self) -> Vec<&'static str> {
        Vec::new()
    }
}

impl<V: Value> Declared for Opt<V> {
    fn name(&self) -> &'static str {
        self.name
    }

    fn about(&self) -> &'static str {
        self.about
    }

    fn wanted(&self) -> String {
        self.value.wanted()
    }

    fn words(&self) -> Vec<&'static str> {
        self.value.words()
    }
}

/// The author's own words, which keep their letter case.
pub struct Text;

pub struct Flag;

pub struct OneOf<T: 'static>(pub &'static [(&'static str, T)]);

/// A whole number from the first to the second.
pub struct Whole(pub u32, pub u32);

/// Anything else.
pub struct Form<T> {
    pub wanted: &'static str,
    pub words: &'static [&'static str],
    pub read: fn(&str) -> Option<T>,
}

pub const COLOR: OneOf<Color> = OneOf(&[("white", Color::White), ("black", Color::Black)]);
/// `None` is both.
pub const SIDES: OneOf<Option<Color>> =
    OneOf(&[("white", Some(Color::White)), ("black", Some(Color::Black)), ("both", None)]);
pub const SQUARE: Form<Square> = Form::new("a square from a1 to h8", |text| text.parse().ok());

impl<T> Form<T> {
    pub const fn new(wanted: &'static str, read: fn(&str) -> Option<T>) -> Self {
        Form { wanted, words: &[], read }
    }

    pub const fn with_words(self, words: &'static [&'static str]) -> Self {
        Form { words, ..self }
    }
}

impl Form<()> {
    /// For a value that its block reads, since what is right depends on the rest of the block.
    pub const fn described(wanted: &'static str) -> Self {
        Form::new(wanted, |_| Some(()))
    }
}

impl Value for Text {
    type Read = ();

    fn read(&self, _: &str) -> Option<()> {
        Some(())
    }

    fn wanted(&self) -> String {
        "text".to_owned()
    }
}

impl Value for Flag {
    type Read = bool;

    fn read(&self, text: &str) -> Option<bool> {
        text::flag(text)
    }

    fn words(&self) -> Vec<&'static str> {
        vec!["true", "false"]
    }
}

impl<T: Copy + Sync + RefUnwindSafe> Value for OneOf<T> {
    type Read = T;

    fn read(&self, text: &str) -> Option<T> {
        self.0.iter().find(|(name, _)| *name == text).map(|&(_, choice)| choice)
    }

    fn words(&self) -> Vec<&'static str> {
        self.0.iter().map(|&(name, _)| name).collect()
    }
}

impl Value for Whole {
    type Read = u32;

    fn read(&self, text: &str) -> Option<u32> {
        text.parse().ok().filter(|number| (self.0..=self.1).contains(number))
    }

    fn wanted(&self) -> String {
        format!("a whole number from {} to {}", self.0, self.1)
    }
}

impl<T> Value for Form<T> {
    type Read = T;

    fn read(&self, text: &str) -> Option<T> {
        (self.read)(text)
    }

    fn wanted(&self) -> String {
        self.wanted.to_owned()
    }

    fn words(&self) -> Vec<&'static str> {
        self.words.to_vec()
    }
}
