//! A game in words. They are made here once, for the terminal and the browser alike.

use fracas_dice::Faces;
use fracas_grid::FighterId;

use crate::game::{Ask, Game};
use crate::state::State;
use crate::view::{Card, Gauge, LineKind};

/// The simulator and the solver need none of this.
pub trait Narrate: Game {
    fn name(&self, _fray: &State<Self>, id: FighterId) -> String {
        self.roster().member(id).name.clone()
    }

    fn narrate(&self, event: Self::Event, names: &Names<Self>) -> Narration;

    /// The rule to cite in place of an event's own, where its dice are what needs explaining.
    fn rule_of_dice(_dice: &Faces) -> Option<&'static str> {
        None
    }

    fn narrate_question(&self, ask: Ask<Self>, names: &Names<Self>) -> String;

    fn narrate_refusal(&self, refusal: Self::Refusal, names: &Names<Self>) -> String;

    fn card(&self, state: &State<Self>, id: FighterId) -> Card;

    fn tracks(&self, _fray: &State<Self>) -> Vec<Gauge> {
        Vec::new()
    }
}

/// Gives fighters' names, and remembers who was named so that a line can be kept from players.
pub struct Names<'a, G: Game> {
    game: &'a G,
    pub state: &'a State<G>,
    named: std::cell::RefCell<Vec<FighterId>>,
}

impl<'a, G: Narrate> Names<'a, G> {
    pub(crate) fn new(game: &'a G, state: &'a State<G>) -> Self {
        Self { game, state, named: Default::default() }
    }

    pub fn of(&self, id: FighterId) -> String {
        let mut named = self.named.borrow_mut();
        if !named.contains(&id) {
            named.push(id);
        }
        self.game.name(self.state, id)
    }

    pub(crate) fn into_named(self) -> Vec<FighterId> {
        self.named.into_inner()
    }
}

/// An event in words, with the id of its rule.
pub struct Narration {
    pub kind: LineKind,
    pub rule: &'static str,
    pub text: String,
}

impl Narration {
    pub const fn step(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Step, rule, text }
    }

    pub const fn harm(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Harm, rule, text }
    }

    pub const fn fall(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Fall, rule, text }
    }
}
