/// The number labs: their mathematics, their sentences and their drawings.
pub mod labs {
    pub use crate::labs::*;
}

pub use crate::drawing::marks;
