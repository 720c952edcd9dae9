//! Things that should never leave a side worse off.

use fracas_engine::Side;
use fracas_files::Library;
use fracas_games::GameId;
use serde_json::{Value, json};

use crate::PWC;

#[derive(Clone, Copy, Debug)]
pub enum Advantage {
    /// The enemy is surprised, in a game that has surprise.
    Surprise,
    /// One more like its first fighter.
    Ally,
    /// A heart, or a point of Health, for the first that it lists.
    Life,
    /// A spell or a power for the first that it lists.
    Power,
}

impl Advantage {
    pub const ALL: [Self; 4] = [Self::Surprise, Self::Ally, Self::Life, Self::Power];

    /// An encounter without it and with it.
    pub fn pair(self, game: GameId, encounter: &Value, side: Side) -> Option<[Value; 2]> {
        let (mut without, mut with, key) = (encounter.clone(), encounter.clone(), side.to_string());
        let first = &encounter[&key][0];
        let whole = Library::built_in(game).fighters(first, side).unwrap().swap_remove(0);
        match self {
            Self::Surprise if game == PWC => {
                (without["surprised"], with["surprised"]) =
                    ("nobody".into(), side.other().to_string().into());
            }
            Self::Surprise => return None,
            Self::Ally => {
                let mut ally = first.clone();
                (ally["name"], ally["count"]) = ("Ally".into(), 1.into());
                ally.as_object_mut()?.remove("commander");
                with[&key].as_array_mut()?.push(ally);
            }
            Self::Life if game == PWC => {
                with[&key][0]["hearts"] = (whole["hearts"].as_u64().unwrap_or(3) + 1).into()
            }
            Self::Life => {
                let derived = whole["fierce"].as_u64().unwrap_or(0) + 4;
                with[&key][0]["health"] = (whole["health"].as_u64().unwrap_or(derived) + 1).into();
            }
            Self::Power => {
                let (list, name) = if game == PWC {
                    ("spells", "frost-needle")
                } else {
                    ("powers", "killing-blow")
                };
                let mut held = whole[list].as_array().cloned().unwrap_or_default();
                held.push(json!(name));
                with[&key][0][list] = held.into();
            }
        }
        Some([without, with])
    }
}
