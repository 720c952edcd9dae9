//! A starting hero, as one of a field that is to be ranked.

use super::Recipe;

#[derive(Clone, Debug)]
pub struct Build {
    pub name: String,
    /// Its choice in each respect that the builds differ in.
    pub traits: Vec<(&'static str, BuildTrait)>,
    pub recipe: Recipe,
}

#[derive(Clone, Debug)]
pub enum BuildTrait {
    Number(u8),
    Text(String),
}
