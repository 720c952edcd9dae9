//! What a game gives, beyond its rules, so that people can play it: a way in from a setup, words,
//! and a state with named fields. The simulator and the solver need none of it.

use fracas_dice::Faces;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fight::{Card, Control, Gauge, LineKind};
use crate::flaw::Flaw;
use crate::fray::{FighterId, Fray, Status};
use crate::game::{Ask, Game};
use crate::map::Square;
use crate::setup::{Entry, Setup};

pub(crate) trait Build: Game {
    type Terms: Serialize + DeserializeOwned;
    type Sheet: Serialize + DeserializeOwned + Clone;

    /// The encounter and its first state. It may add entries to the setup, to keep room. `None`
    /// comes with a flaw that says why.
    fn build(
        setup: &mut Setup<Self::Terms, Self::Sheet>,
        flaws: &mut Vec<Flaw>,
    ) -> Option<(Self, Fray<Self>)>;
}

/// Words are made here once, for the terminal and the browser alike.
pub(crate) trait Tell: Game {
    fn name(&self, _fray: &Fray<Self>, id: FighterId) -> String {
        self.roster().member(id).name.clone()
    }

    fn tell(&self, event: Self::Event, names: &Names<Self>) -> Told;

    /// The rule to cite in place of an event's own, where its dice are what needs explaining.
    fn rule_of_dice(_dice: &Faces) -> Option<&'static str> {
        None
    }

    fn tell_question(&self, ask: Ask<Self>, names: &Names<Self>) -> String;

    fn tell_refusal(&self, refusal: Self::Refusal, names: &Names<Self>) -> String;

    fn label(&self, fray: &Fray<Self>, who: FighterId, action: Self::Action) -> Labelled;

    fn card(&self, fray: &Fray<Self>, id: FighterId) -> Card;

    fn tracks(&self, _fray: &Fray<Self>) -> Vec<Gauge> {
        Vec::new()
    }
}

/// A state as it is stored, and as the GM edits it.
pub(crate) trait Keep: Build {
    type SavedFighter: Serialize + DeserializeOwned;
    type SavedShared: Serialize + DeserializeOwned + Default;

    /// The keys of a saved fighter that need more than a plain field for the GM to edit them.
    const CONTROLS: &[(&str, Control)] = &[];

    fn save(&self, fray: &Fray<Self>, id: FighterId) -> Self::SavedFighter;

    fn save_shared(&self, fray: &Fray<Self>) -> Self::SavedShared;

    fn has_life(saved: &Self::SavedFighter) -> bool;

    /// Down or dead.
    fn fallen_status(&self, id: FighterId) -> Status;

    /// Brings whatever was saved within this encounter's bounds. The fighter's status is set
    /// already, and wins where the two disagree.
    fn restore(&self, fray: &mut Fray<Self>, id: FighterId, saved: Self::SavedFighter);

    /// Called after every fighter is restored, so it also mends what depends on several.
    fn restore_shared(&self, fray: &mut Fray<Self>, saved: Self::SavedShared);

    fn set_track(&self, _fray: &mut Fray<Self>, _track: usize, _now: u8) {}

    /// What one of the heroes' side takes away from the fight, if there is anything left of it:
    /// its entry as it is now, and whom it follows.
    fn survivor(
        &self,
        fray: &Fray<Self>,
        id: FighterId,
        entries: &[Entry<Self::Sheet>],
        won: bool,
    ) -> Option<(Entry<Self::Sheet>, Option<FighterId>)>;
}

pub(crate) trait Host: Tell + Keep {}

impl<G: Tell + Keep> Host for G {}

/// Gives fighters' names, and remembers who was named so that a line can be kept from players.
pub(crate) struct Names<'a, G: Game> {
    game: &'a G,
    pub(crate) fray: &'a Fray<G>,
    named: std::cell::RefCell<Vec<FighterId>>,
}

impl<'a, G: Tell> Names<'a, G> {
    pub(crate) fn new(game: &'a G, fray: &'a Fray<G>) -> Self {
        Self { game, fray, named: Default::default() }
    }

    pub(crate) fn of(&self, id: FighterId) -> String {
        let mut named = self.named.borrow_mut();
        if !named.contains(&id) {
            named.push(id);
        }
        self.game.name(self.fray, id)
    }

    pub(crate) fn into_named(self) -> Vec<FighterId> {
        self.named.into_inner()
    }
}

pub(crate) struct Told {
    pub(crate) kind: LineKind,
    pub(crate) rule: &'static str,
    pub(crate) text: String,
}

impl Told {
    pub(crate) const fn step(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Step, rule, text }
    }

    pub(crate) const fn harm(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Harm, rule, text }
    }

    pub(crate) const fn fall(rule: &'static str, text: String) -> Self {
        Self { kind: LineKind::Fall, rule, text }
    }
}

/// An action in words. The parts are those of an `Offer`.
#[derive(Default)]
pub(crate) struct Labelled {
    /// The start of the offer's id, such as `cast-magic/0`.
    pub(crate) key: String,
    pub(crate) action: String,
    pub(crate) target: Option<FighterId>,
    /// The end of the offer's id, and the same in words.
    pub(crate) using: Option<(String, String)>,
    pub(crate) using_short: Option<String>,
    pub(crate) sides: Option<u8>,
    pub(crate) gloss: Option<&'static str>,
    pub(crate) ends_turn: bool,
    pub(crate) in_range: Vec<Square>,
    /// A rule that says more than the action's own.
    pub(crate) rule: Option<&'static str>,
}

impl Labelled {
    pub(crate) fn id(&self) -> String {
        let parts = [self.target.map(|id| id.to_string()), self.using.clone().map(|using| using.0)];
        parts.into_iter().flatten().fold(self.key.clone(), |id, part| format!("{id}/{part}"))
    }
}
