//! A game in words. They are made here once, for the terminal and the browser alike.

use fracas_dice::Faces;
use fracas_grid::FighterId;

use crate::effects;
use crate::game::{Ask, Game, Standing};
use crate::state::{State, Status};
use crate::view::{Card, Condition, Gauge, LineKind, TraitView};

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

    /// All but its traits and its conditions, which the engine adds.
    fn card(&self, state: &State<Self>, id: FighterId) -> Card;

    fn tracks(&self, _fray: &State<Self>) -> Vec<Gauge> {
        Vec::new()
    }
}

/// A game's card, with a fighter's traits and conditions.
pub(crate) fn whole_card<G: Narrate>(game: &G, state: &State<G>, id: FighterId) -> Card {
    let (mut card, effects) = (game.card(state, id), game.effects());
    let conditions = Standing::new(game, state).conditions(id).map(|(condition, severity)| {
        let source = effects.source(effects.condition(condition).source);
        Condition {
            text: effects.with_severity(condition, severity),
            rule: source.rule.unwrap_or("condition"),
            name: Some(source.name.clone()),
            severity: Some(severity),
            description: Some(source.words.clone()),
        }
    });
    card.conditions.extend(conditions.filter(|_| state[id].status != Status::Dead));
    for &(source, place) in &effects.holders[game.model(state, id).index()].traits {
        let source = effects.source(source);
        let view = TraitView { name: source.name.clone(), description: source.words.clone() };
        if game.holds(state, id, place) && !card.traits.contains(&view) {
            card.traits.push(view);
        }
    }
    card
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

    /// What an effect did.
    pub fn narrate(&self, event: effects::Event) -> Narration {
        let (kind, rule, text) =
            self.game.effects().tell(event, |id| (self.of(id), self.game.is_mob(id)));
        Narration { kind, rule, text }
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
