//! What a game says about its characters between fights, and the data that it says it in.
//!
//! Nothing here is any one game's. A game declares its own stats, choices and growths by name, in
//! [`CharacterOptions`], and reads them for itself.

mod build;
mod call;
mod difference;
mod gear;
mod growth;
mod recipe;
mod refusal;
mod sheet;
mod stats;
mod throw;

pub use build::{Build, BuildTrait};
pub use call::{Call, CallKind, CallRequest, Challenge, Check, CheckOutcome};
use fracas_dice::{Pool, Roller};
use fracas_engine::{Entry, Playable};
pub use gear::{GearLists, GearSummary, RawGear};
pub use growth::{Argument, Growth, GrowthKind, GrowthOffer, Takes};
pub(crate) use recipe::pick;
pub use recipe::{Choice, ChoiceKind, Recipe, RecipeKey};
pub use refusal::Refusal;
pub use sheet::{
    Carried, Emphasis, KeyValue, Load, Rating, SheetNumber, SheetStat, SheetView, Symbol, Track,
    Wear,
};
pub use stats::{Spread, Stats};
pub use throw::{ItemDice, Throw, Thrown, ThrownItem};

/// A game's characters. Only [`sheet`](Self::sheet) is required: by default a hero is made from
/// a name alone, never grows, and rolls nothing outside a fight.
pub trait CharacterRules: Playable {
    const OPTIONS: CharacterOptions = CharacterOptions::NONE;

    /// All but its traits and conditions, which are alike in every game.
    fn sheet(entry: &Entry<Self::Sheet>) -> SheetView;

    /// A new hero, from a recipe that has none but this game's keys.
    fn create(_recipe: &Recipe, _gear: &dyn GearLists) -> Result<Self::Sheet, Refusal> {
        Ok(Self::Sheet::default())
    }

    /// Makes at random each choice that the recipe leaves blank.
    fn complete(_recipe: &mut Recipe, _gear: &dyn GearLists, _roller: &mut Roller) {}

    /// A night's rest, before its conditions fade. Says what the character does: "sleeps".
    fn rest(_entry: &mut Entry<Self::Sheet>) -> String {
        "rests".to_owned()
    }

    /// Any other growth, which may be another game's. Says what the character does.
    fn grow(
        _sheet: &mut Self::Sheet,
        _growth: &Growth,
        _gear: &dyn GearLists,
    ) -> Result<String, Refusal> {
        Err(Refusal::new("growth", "heroes of this game do not grow"))
    }

    /// A mob as two: its first `figures`, and the rest with no commander.
    fn split(_sheet: &Self::Sheet, _figures: u32) -> Option<[Self::Sheet; 2]> {
        None
    }

    /// The ways that it might grow next. The caller finds out which of them are refused for now.
    fn offers(_sheet: &Self::Sheet, _gear: &dyn GearLists) -> Vec<GrowthOffer> {
        Vec::new()
    }

    /// Sets up a roll of the kind in [`CharacterOptions::call_kind`].
    fn call(_party: &[&Entry<Self::Sheet>], _request: CallRequest) -> Result<Call, Refusal> {
        Err(Refusal::no_rolls())
    }

    /// The dice of a lone roll of a stat.
    fn pool(_entry: &Entry<Self::Sheet>, _stat: &str) -> Result<Pool, Refusal> {
        Err(Refusal::no_rolls())
    }

    /// The same, with those of any thing that suits it apart.
    fn throw(entry: &Entry<Self::Sheet>, stat: &str) -> Result<Throw, Refusal> {
        Ok(Throw { dice: Self::pool(entry, stat)?, item: None })
    }

    /// What such a roll does to that thing, in a sentence if it is anything.
    fn wear(_entry: &mut Entry<Self::Sheet>, _stat: &str, _thrown: &Thrown) -> Option<String> {
        None
    }

    /// What an entry of one of a pack's lists does.
    fn describe_gear(_list: &str, _gear: RawGear) -> Result<GearSummary, Refusal> {
        Ok(GearSummary::default())
    }

    /// The starting heroes that are worth ranking, each adding to `base`, and varying the list
    /// of gear that is asked for.
    fn builds(
        base: &Recipe,
        _varied: Option<&str>,
        _gear: &dyn GearLists,
    ) -> Result<Vec<Build>, Refusal> {
        Ok(vec![Build { name: "New hero".to_owned(), traits: Vec::new(), recipe: base.clone() }])
    }
}

/// What can be asked of a game's characters. Games that share a key must agree on what it takes.
#[derive(Clone, Copy, Debug)]
pub struct CharacterOptions {
    pub stats: Stats,
    /// The choices that make a hero, in the order that a player is asked for them.
    pub recipe: &'static [RecipeKey],
    /// Besides rest, which every game has.
    pub growths: &'static [GrowthKind],
    pub call_kind: CallKind,
    /// What every starting build carries, unless something else is asked for.
    pub build_kit: &'static [&'static str],
    /// The lists of gear in which starting builds can differ.
    pub build_gear: &'static [&'static str],
    /// The lists of gear that an audit weighs, unless another is asked for.
    pub audited: &'static [&'static str],
    /// The growths that it weighs them against, each with its name, in which `{}` is a stat.
    pub yardsticks: &'static [(GrowthKind, &'static str)],
}

impl CharacterOptions {
    pub const NONE: Self = Self {
        stats: Stats { noun: "stat", names: &[], keys: &[] },
        recipe: &[],
        growths: &[],
        call_kind: CallKind::Check,
        build_kit: &[],
        build_gear: &[],
        audited: &[],
        yardsticks: &[],
    };
}
