//! What a fighter who is being asked may do.

use std::fmt::Write;

use fracas_grid::{FighterId, Square};

use super::driver::{Ask, Choice};
use super::{Game, Situation};
use crate::scenario::Interaction;
use crate::setup::Tactics;
use crate::state::State;

/// An action in words. The parts are those of an `Offer`.
#[derive(Default)]
pub struct ActionLabel {
    /// The start of the offer's id, such as `cast-magic/0`.
    pub key: String,
    pub action: String,
    pub target: Option<FighterId>,
    /// The end of the offer's id, and the same in words.
    pub using: Option<(String, String)>,
    pub using_short: Option<String>,
    pub sides: Option<u8>,
    pub gloss: Option<&'static str>,
    pub ends_turn: bool,
    pub in_range: Vec<Square>,
    pub area: Option<u8>,
    pub object: Option<String>,
    /// A rule that says more than the action's own.
    pub rule: Option<&'static str>,
}

impl ActionLabel {
    pub fn id(&self) -> String {
        // An offer is found by making every candidate's id, so this allocates only once.
        let using = self.using.as_ref().map(|(id, _)| id.as_str());
        let mut id = String::with_capacity(self.key.len() + using.map_or(0, str::len) + 8);
        id.push_str(&self.key);
        if let Some(target) = self.target {
            _ = write!(id, "/{target}");
        }
        id.extend(using.into_iter().flat_map(|using| ["/", using]));
        id
    }
}

/// The actions that pass the legality check.
pub fn legal_actions<G: Game>(game: &G, state: &State<G>, ask: Ask<G>) -> Vec<G::Action> {
    let mut actions = Vec::new();
    game.candidates(state, ask, &mut actions);
    actions.retain(|&action| game.check(state, ask, action).is_ok());
    actions
}

/// Every legal choice, square by square.
pub fn legal_choices<G: Game>(game: &G, state: &State<G>, ask: Ask<G>) -> Vec<Choice<G>> {
    let mut choices = Vec::new();
    for action in legal_actions(game, state, ask) {
        let squares = game.squares(state, ask, action);
        if squares.is_empty() {
            choices.push(Choice { action, square: None });
        }
        choices.extend(squares.into_iter().map(|square| Choice { action, square: Some(square) }));
    }
    choices
}

/// Those that perfect play chooses among. It explores as `smart` does, keeps to its post, and hands
/// nothing over, since each of those would multiply the states for little gain.
pub fn choices_to_solve<G: Game>(game: &G, state: &State<G>, ask: Ask<G>) -> Vec<Choice<G>> {
    let Some(situation) = Situation::of(game, state) else {
        return legal_choices(game, state, ask);
    };
    let usual = game.decide(state, ask, Tactics::Smart);
    if state.is_exploring() || G::interaction(usual.action) == Some(Interaction::GiveUp) {
        return vec![usual];
    }
    let mut choices = legal_choices(game, state, ask);
    choices.retain(|&choice| {
        use Interaction::{Drop, Give, GiveUp, Read, Search};
        let is_idle = matches!(
            G::interaction(choice.action),
            Some(Drop(..) | Give(..) | GiveUp | Read(_) | Search)
        );
        choice == usual || (!is_idle && situation.keeps_post(ask.who, choice))
    });
    choices
}
