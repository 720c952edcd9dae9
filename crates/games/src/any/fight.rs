//! A played fight of any game.

use std::convert::Infallible;
use std::fmt::Debug;
use std::ops::{Deref, DerefMut};

use fracas_dice::Sampler;
use fracas_engine::fight::{Audience, Command, Dice, Fight, Refused, StateKeys, Survivor};
use fracas_engine::view::{Area, FighterView, Line, Odds, Offer, Prompt, View};
use fracas_engine::{Control, Entry, FighterId, Square};

use super::{AnyEncounter, AnyPosition, Character};
use crate::ruleset::Ruleset;

/// Its methods are those of [`ErasedFight`].
#[derive(Debug)]
pub struct AnyFight(Box<dyn ErasedFight>);

impl AnyFight {
    pub fn start(encounter: AnyEncounter, seed: u64, dice: Dice) -> Self {
        encounter.play(seed, dice)
    }

    /// Fight `number` of a simulation, played to its end.
    pub fn replay(encounter: AnyEncounter, seed: u64, number: u64) -> Self {
        let by_tactics = |_: &Self| Ok::<_, Infallible>(Command::Auto);
        let Ok(fight) = Self::replay_with(encounter, seed, number, by_tactics);
        fight
    }

    /// The same, with `choose` answering every prompt as the simulation did.
    pub fn replay_with<E>(
        encounter: AnyEncounter,
        seed: u64,
        number: u64,
        mut choose: impl FnMut(&Self) -> Result<Command, E>,
    ) -> Result<Self, E> {
        let sampler = &mut Sampler::new(seed, number);
        let mut fight = encounter.start_replay(seed, sampler);
        while fight.prompt().is_open() {
            let command = choose(&fight)?;
            if fight.continue_replay(command, sampler).is_err() {
                break;
            }
        }
        Ok(fight)
    }

    /// Where it stands now, with the hidden revealed.
    pub fn position(&self) -> AnyPosition {
        self.position_for(Audience::Gm)
    }
}

impl<G: Ruleset> From<Fight<G>> for AnyFight {
    fn from(fight: Fight<G>) -> Self {
        Self(Box::new(fight))
    }
}

impl Clone for AnyFight {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl Deref for AnyFight {
    type Target = dyn ErasedFight;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

impl DerefMut for AnyFight {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut *self.0
    }
}

/// Declares the trait and implements it. Each method calls its namesake, unless it has a body.
macro_rules! erased_fight {
    ($(fn $name:ident($this:ident: $This:ty $(, $arg:ident: $type:ty)*) -> $result:ty $(= $body:expr)?;)*) => {
        /// A [`Fight`], whose methods of these names say what they do.
        pub trait ErasedFight: Debug + Send + Sync {
            $(fn $name($this: $This $(, $arg: $type)*) -> $result;)*
        }

        impl<G: Ruleset> ErasedFight for Fight<G> {
            $(fn $name($this: $This $(, $arg: $type)*) -> $result {
                erased_fight!(@first $($body,)? Fight::$name($this $(, $arg)*))
            })*
        }
    };
    (@first $first:expr $(, $_rest:expr)?) => { $first };
}

erased_fight! {
    fn apply(self: &mut Self, command: Command) -> Result<&[Line], Refused>;
    fn call_time(self: &mut Self) -> Result<(), Refused>;
    fn is_deadlocked(self: &Self) -> bool;
    fn is_deadlocked_since(self: &Self, round: u32) -> bool;
    fn continue_replay(self: &mut Self, command: Command, sampler: &mut Sampler) -> Result<(), Refused>;
    fn set_dice(self: &mut Self, dice: Dice) -> ();
    fn undo(self: &mut Self) -> bool;
    fn can_undo(self: &Self) -> bool;
    fn redo(self: &mut Self) -> bool;
    fn rewind(self: &mut Self, head: usize) -> Result<(), Refused>;

    fn seed(self: &Self) -> u64;
    fn head(self: &Self) -> usize;
    fn head_for(self: &Self, audience: Audience) -> usize;
    fn records(self: &Self) -> usize;
    fn lines(self: &Self, record: usize) -> &[Line];
    fn prompt(self: &Self) -> &Prompt;
    fn round(self: &Self) -> u32;
    fn asked(self: &Self) -> Option<FighterView>;
    fn is_contested(self: &Self) -> bool;
    fn has_fog(self: &Self) -> bool;
    fn explorers_offers(self: &Self, fighter: FighterId) -> Vec<(Offer, Option<Odds>)>;
    fn check_offered(self: &Self, offer: &str, square: Option<Square>) -> Result<(), String>;
    fn view(self: &Self, audience: Audience) -> View;
    fn offers(self: &Self) -> Vec<Offer>;
    fn offers_with_odds(self: &Self, wanted: &mut dyn FnMut(&Offer) -> bool) -> Vec<(Offer, Option<Odds>)>;
    fn preview(self: &Self, fighter: FighterId) -> Vec<Offer>;
    fn odds(self: &Self, offer: &str, square: Option<Square>) -> Option<Odds>;
    fn area(self: &Self, offer: &str, square: Option<Square>) -> Option<Area>;
    fn suggestion(self: &Self) -> Option<Command>;
    fn state_of(self: &Self, fighter: FighterId) -> Option<StateKeys>;
    fn controls(self: &Self) -> Vec<(&'static str, Control)>;
    fn has_sheet(self: &Self, fighter: FighterId) -> bool;
    fn slain(self: &Self) -> Vec<(FighterId, u32)>;
    fn save_record(self: &Self, index: usize) -> String;

    fn save(self: &Self) -> String = self.save(G::KEY);
    fn duplicate(self: &Self) -> AnyFight = self.clone().into();
    fn encounter(self: &Self) -> AnyEncounter = self.encounter().clone().into();
    fn position_for(self: &Self, audience: Audience) -> AnyPosition = self.position_for(audience).into();
    fn log(self: &Self, audience: Audience) -> Box<dyn DoubleEndedIterator<Item = (usize, &Line)> + '_> =
        Box::new(self.log(audience));
    fn aftermath(self: &Self) -> Vec<Survivor<Character>> =
        self.aftermath().into_iter().map(|it| it.map(Character::new::<G>)).collect();
    fn take_sheets(self: &mut Self, sheets: &[(FighterId, Character)]) -> Result<(), Refused> =
        self.take_sheets(entries::<G, _>(sheets));
    fn bring_in(self: &mut Self, sheets: &[(Option<FighterId>, Character)]) -> Result<Vec<FighterId>, Refused> =
        self.bring_in(entries::<G, _>(sheets));
}

fn entries<G: Ruleset, Id: Copy>(sheets: &[(Id, Character)]) -> Vec<(Id, Entry<G::Sheet>)> {
    sheets.iter().filter_map(|(id, sheet)| Some((*id, sheet.downcast::<G>()?.clone()))).collect()
}
