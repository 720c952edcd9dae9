//! A game in words. They are made here once, for the terminal and the browser alike.

use std::cell::{Cell, RefCell};

use fracas_dice::Faces;
use fracas_grid::FighterId;

use crate::effects;
use crate::game::{Ask, Game, Situation, Standing};
use crate::scenario::{self, Arrival, Happening, Hindrance};
use crate::setup::Side;
use crate::state::{State, Status};
use crate::view::{Card, Condition, Gauge, LineKind, TraitView};

/// The simulator and the solver need none of this.
pub trait Narrate: Game {
    fn name(&self, _state: &State<Self>, id: FighterId) -> String {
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
    if let Some(situation) = Situation::of(game, state) {
        add_scenario(&mut card, situation, id);
    }
    card
}

/// What it carries that its game keeps no count of, and its part in the scenario.
fn add_scenario<G: Narrate>(card: &mut Card, situation: Situation<G>, id: FighterId) {
    let Situation { game, state, progress, rules } = situation;
    for thing in rules.things.ids() {
        let (name, quantity) =
            (&rules.things.get(thing).name, progress.held(scenario::Holder::Fighter(id), thing));
        let listing = rules.things.listing(id, thing);
        let is_own_gear =
            listing.own.is_some() && (rules.things.get(thing).is_weapon || !listing.is_plain);
        card.supplies
            .extend((quantity > 0 && !is_own_gear).then(|| Gauge::new(name, quantity, quantity)));
    }
    let arrival = rules.roles[id.index()].arrival.filter(|_| state[id].status == Status::Awaited);
    let arrival = arrival.map(|arrival| match arrival {
        Arrival::Round(round) => format!("Arrives in round {round}"),
        Arrival::Door(nth) => format!("Arrives when {} opens", rules.doors[usize::from(nth)].name),
        Arrival::Zone(nth) => {
            format!("Arrives when {} is entered", rules.zones[usize::from(nth)].name)
        }
        Arrival::Fall(other) => format!("Arrives when {} falls", game.name(state, other)),
    });
    let post =
        state.post(id).filter(|_| state[id].status.is_present()).map(|_| "On guard".to_owned());
    card.conditions.extend(Condition::those_of([(arrival, "wave"), (post, "posture")]));
}

/// Gives fighters' names, and remembers who was named so that a line can be kept from players.
pub struct Names<'a, G: Game> {
    game: &'a G,
    pub state: &'a State<G>,
    named: RefCell<Vec<FighterId>>,
    hides_numbers: bool,
    has_numbers: Cell<bool>,
}

impl<'a, G: Narrate> Names<'a, G> {
    pub(crate) fn new(game: &'a G, state: &'a State<G>) -> Self {
        let (named, hides_numbers, has_numbers) = Default::default();
        Self { game, state, named, hides_numbers, has_numbers }
    }

    /// Part of a text that gives some of a fighter's numbers, which the GM may keep from players.
    pub fn numbers(&self, of: FighterId, text: String) -> String {
        self.numbers_or(of, text, "")
    }

    /// The same, where the sentence needs something in its place.
    pub fn numbers_or(&self, of: FighterId, text: String, otherwise: &str) -> String {
        let is_foe = self.state[of].side == Side::Foes;
        self.has_numbers.set(self.has_numbers.get() || is_foe);
        if is_foe && self.hides_numbers { otherwise.to_owned() } else { text }
    }

    /// If what was written with these names gave a foe's numbers, writes it again without them.
    pub(crate) fn without_numbers(&self, write: impl FnOnce(&Self) -> String) -> Option<String> {
        let hiding = Self { hides_numbers: true, ..Self::new(self.game, self.state) };
        self.has_numbers.get().then(|| write(&hiding))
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
        let name = |id| (self.of(id), self.game.is_mob(id));
        let amount = |id, amount| self.numbers_or(id, amount, "a change");
        let is_from_its_side = self.state[event.by].side == self.state[event.on].side;
        let (kind, rule, text) = self.game.effects().tell(event, is_from_its_side, name, amount);
        Narration { kind, rule, text }
    }

    /// What happened in a scenario.
    pub fn tell(&self, event: scenario::Event) -> Narration {
        let name = |id| (self.of(id), self.game.is_mob(id));
        let (rule, text) = self.state.scenario().map(|it| it.tell(event, name)).unwrap_or_default();
        let kind = if matches!(event.what, Happening::Springs(_)) {
            LineKind::Harm
        } else {
            LineKind::Step
        };
        Narration { kind, rule: if rule == "challenge" { G::CHALLENGE_RULE } else { rule }, text }
    }

    pub fn explain(&self, hindrance: Hindrance) -> String {
        self.state.scenario().map(|it| it.explain(hindrance)).unwrap_or_default()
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
