//! Random matches with the same fighters on both sides.

use fracas_games::GameId;
use serde_json::Value;

use crate::random::{Random, start};
use crate::score::score;

const MATCHES: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mirror {
    OnAMap,
    /// Three with nothing but a melee weapon each, on a small map.
    ThreePlain,
    NoMap,
    /// On a map, with creatures and gear that have effects among the rest.
    WithEffects,
}

impl Mirror {
    pub fn matches(self, game: GameId) -> Vec<Value> {
        let mut random = if self == Self::WithEffects {
            Random::with_effects(game, 3)
        } else {
            Random::new(game, 3)
        };
        let encounter = || {
            let (side, map) = match self {
                Self::OnAMap | Self::WithEffects => (random.side(1, 4, 8), Some(random.map(5))),
                Self::ThreePlain => (random.plain_side(3), Some(random.small_map())),
                Self::NoMap => (random.side(1, 4, 8), None),
            };
            random.encounter(&side, &side, map.as_deref())
        };
        let fits = |it: &Value| start(it, "basic", "basic").is_some();
        std::iter::repeat_with(encounter).filter(fits).take(MATCHES).collect()
    }

    /// `smart`'s score against `basic` in one match, with each side for half the fights.
    pub fn score(encounter: &Value, fights: u64) -> f64 {
        let heroes = |heroes, foes| {
            score(&start(encounter, heroes, foes).expect("it fits"), fights / 2, 1).value
        };
        (heroes("smart", "basic") + 1.0 - heroes("basic", "smart")) / 2.0
    }
}
