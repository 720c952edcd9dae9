//! What Scuffle tells a scenario of itself. Nobody moves in a scuffle, though they may explore.

use fracas_engine::scenario::Interaction;
use fracas_engine::{
    Ask, Choice, FighterId, Game, HasScenario, NoKeys, Outlook, PlaysScenarios, Square, SquareSet,
    State,
};

use super::{Action, Scuffle, Sheet};

impl HasScenario for Sheet {
    type Loot = NoKeys;
    type Check = NoKeys;
    type Hazard = NoKeys;

    const SEARCH_STAT: usize = 0;

    fn stat_of(_: &NoKeys) -> usize {
        0
    }
}

impl PlaysScenarios<Self> for Scuffle {
    fn interaction(action: Action) -> Option<Interaction> {
        if let Action::Interact(interaction) = action { Some(interaction) } else { None }
    }

    fn action_for(&self, _: &State<Self>, _: FighterId, interaction: Interaction) -> Action {
        Action::Interact(interaction)
    }

    fn pace(&self, _: &State<Self>, _: FighterId) -> u8 {
        4
    }

    fn weapon_range(&self, _: &State<Self>, _: FighterId) -> u8 {
        u8::MAX
    }

    fn rise(&self, state: &mut State<Self>, who: FighterId) {
        state[who].grit = 1;
    }

    fn move_to(
        &self,
        _: &State<Self>,
        _: FighterId,
        _: &dyn Fn(u8) -> Option<Square>,
    ) -> Option<Choice<Self>> {
        None
    }

    fn stand_fast(&self, state: &State<Self>, who: FighterId) -> Choice<Self> {
        self.basic(state, Ask::turn(who))
    }

    fn strays(&self, _: &State<Self>, _: FighterId, _: Choice<Self>, _: &SquareSet) -> bool {
        false
    }

    fn outlook(&self, state: &State<Self>, who: FighterId) -> Outlook {
        let grit = |ids: &mut dyn Iterator<Item = FighterId>| {
            ids.map(|id| f32::from(state[id].grit)).sum()
        };
        Outlook {
            to_win: grit(&mut Self::enemies(state, who)),
            to_lose: grit(&mut [who].into_iter()),
            share: 1.0,
        }
    }
}
