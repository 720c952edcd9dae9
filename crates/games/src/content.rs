//! The built-in packs, ready-made heroes and example encounters, in the format that users write.

use crate::GameId;

/// A built-in file.
#[derive(Clone, Copy, Debug)]
pub struct Example {
    /// What stands for it wherever a file is asked for.
    pub name: &'static str,
    pub game: GameId,
    pub text: &'static str,
}

macro_rules! embed {
    ($($game:ident $folder:literal [$($name:literal)*])*) => {
        &[$($(Example {
            name: $name,
            game: GameId::$game,
            text: include_str!(concat!($folder, "/", $name, ".toml")),
        },)*)*]
    };
}

/// Encounters, with the best one to begin on first for each game.
pub const EXAMPLES: &[Example] = embed! {
    Pwc "pwc/examples" [
        "bridge-ambush"
        "crossroads-duel"
        "cellar-swarm"
        "wolves-on-the-moor"
        "witchs-crypt"
        "wyrms-lair"
    ]
    AcidAge "acid-age/examples" [
        "mammoth-hunt"
        "warriors-and-gnolls"
        "hold-the-pass"
        "raptor-taming"
        "barrow-of-shadows"
        "wizards-mesa"
    ]
};

/// Character files, each a legal new hero.
pub const HEROES: &[Example] = embed! {
    Pwc "pwc/heroes" ["tarn" "mira" "dorg" "ilse"]
    AcidAge "acid-age/heroes" ["oba" "krag" "senna" "vesh"]
};

/// A game's creatures and gear.
pub const fn pack_text(game: GameId) -> &'static str {
    match game {
        GameId::Pwc => include_str!("pwc/pack.toml"),
        GameId::AcidAge => include_str!("acid-age/pack.toml"),
    }
}
