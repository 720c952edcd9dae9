//! The old paths of the crates that the rules are split into.

pub use fracas_engine as engine;
pub use fracas_engine::{
    Diagnostic as Flaw, Ending, Entry, FighterId, First, Label, MOST_FIGHTERS, Origin, Setup, Side,
    Status, Tactics, words,
};
pub use fracas_files::import;
pub use fracas_games::{
    AnyEncounter as Encounter, AnyPosition as Position, GameId, acid_age, characters, pwc,
    rulebook, with_moment,
};

pub mod content {
    pub use fracas_games::{Example, examples, heroes};
}

pub mod fight {
    pub use fracas_engine::Control;
    pub use fracas_engine::fight::*;
    pub use fracas_engine::view::*;
    pub use fracas_games::AnyFight as Fight;
    pub type Survivor = fracas_engine::fight::Survivor<fracas_games::Character>;
}

pub mod files {
    pub use fracas_engine::spelling::{nearest, slug};
    pub use fracas_files::*;
}

pub mod map {
    pub use fracas_engine::Square;
}
