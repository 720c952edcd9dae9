//! What a scenario needs of a game.

use fracas_grid::{FighterId, Square, SquareSet};

use crate::game::{Choice, Driver, Game, StepResult};
use crate::scenario::Interaction;
use crate::setup::Place;
use crate::state::State;

/// How a fight looks to one fighter, if everyone just trades blows.
#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    /// The rounds that its side needs to fell the enemy.
    pub to_win: f32,
    /// The same for the enemy.
    pub to_lose: f32,
    /// Its share of its side's damage.
    pub share: f32,
}

/// Every [`Game`] implements this for itself.
pub trait PlaysScenarios<G: Game> {
    /// The id of the rule that says how a challenge stands.
    const CHALLENGE_RULE: &'static str = "challenge";

    fn interaction(action: G::Action) -> Option<Interaction>;

    /// The action by which tactics would do it.
    fn action_for(&self, state: &State<G>, who: FighterId, interaction: Interaction) -> G::Action;

    /// The squares of one move.
    fn pace(&self, state: &State<G>, who: FighterId) -> u8;

    /// That of the weapon in hand.
    fn weapon_range(&self, state: &State<G>, who: FighterId) -> u8;

    /// `things`: how many of an item of its sheet a fighter has, if the game keeps count.
    fn supply(&self, _: &State<G>, _who: FighterId, _item: u8) -> Option<u16> {
        None
    }

    fn set_supply(&self, _: &mut State<G>, _who: FighterId, _item: u8, _quantity: u16) {}

    /// `things`: a thing is given to one who has none, so whatever the game knows of it goes along.
    fn hand_over(&self, _: &mut State<G>, _from: (FighterId, Place), _to: (FighterId, Place)) {}

    /// `object`: whatever the game's own keys of a trap do to whoever has sprung it.
    fn spring<D: Driver<G>>(
        &self,
        _: &mut State<G>,
        _: &mut D,
        _who: FighterId,
        _trap: u8,
    ) -> StepResult<G, D> {
        Ok(())
    }

    /// `fallen`: whether one who is down gets up once the fight is over.
    fn may_rise(&self, _: &State<G>, _who: FighterId) -> bool {
        true
    }

    /// `fallen`: gives one who has just been stood up its least life.
    fn rise(&self, state: &mut State<G>, who: FighterId);

    /// `exploring`: undoes whatever of the game's own went with one fighter's flight.
    fn rejoin(&self, _: &mut State<G>, _who: FighterId) {}

    /// Ends whatever of the game's own lasts only for a fight.
    fn calm(&self, _: &mut State<G>, _who: FighterId) {}

    // The rest is for tactics, and is asked only on the fighter's own turn.

    /// A legal move, to the square that `pick` gives for the length of that move.
    fn move_to(
        &self,
        state: &State<G>,
        who: FighterId,
        pick: &dyn Fn(u8) -> Option<Square>,
    ) -> Option<Choice<G>>;

    /// What it does without moving: an attack if it has one.
    fn stand_fast(&self, state: &State<G>, who: FighterId) -> Choice<G>;

    /// Whether a choice, or an answer, could leave more of its figures off some squares than are now.
    fn strays(&self, state: &State<G>, who: FighterId, choice: Choice<G>, from: &SquareSet)
    -> bool;

    /// A legal way for it to heal someone between fights, that wastes nothing.
    fn recovery(&self, _: &State<G>, _who: FighterId) -> Option<G::Action> {
        None
    }

    fn outlook(&self, state: &State<G>, who: FighterId) -> Outlook;
}
