//! What happens to a character between fights: gifts, experience and sleep.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Character, Refusal, find, ids};
use crate::acid_age::{self, Power, Stat};
use crate::files::{Library, slug};
use crate::pwc::{self, Virtue};
use crate::words::counted;

const MOST_HEARTS: u16 = 20;
const MOST_DOTS: u8 = 5;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Growth {
    /// A night's rest, in either game.
    Rest,
    /// PWC: one more heart container.
    Heart,
    /// PWC: a virtue goes one rung up the ladder.
    StepUp(Virtue),
    /// PWC: a virtue goes one rung down.
    StepDown(Virtue),
    /// Acid Age: so many points of experience.
    Award(u16),
    /// Acid Age: points buy one more dot.
    Raise(Stat),
    /// Acid Age: points buy the power of this name, or its next level.
    Buy(String),
}

/// A way that a character might grow next.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "GrowthOffer")]
#[non_exhaustive]
pub struct Offer {
    pub growth: Growth,
    pub label: String,
    /// In points.
    pub cost: Option<u16>,
    /// Why it cannot be had now.
    pub refusal: Option<String>,
}

impl Character {
    /// Applies the growth and says what happened. A refusal changes nothing.
    pub fn grow(&mut self, library: &Library, growth: &Growth) -> Result<String, Refusal> {
        let mut grown = self.clone();
        let deed = match (&mut grown, growth) {
            (Self::Pwc(hero), Growth::Rest) => sleep(&mut hero.sheet),
            (Self::Pwc(hero), Growth::Heart) => add_heart(&mut hero.sheet)?,
            (Self::Pwc(hero), &Growth::StepUp(virtue)) => step(&mut hero.sheet, virtue, 1)?,
            (Self::Pwc(hero), &Growth::StepDown(virtue)) => step(&mut hero.sheet, virtue, -1)?,
            (Self::AcidAge(hero), Growth::Rest) => rest(&mut hero.sheet),
            (Self::AcidAge(hero), &Growth::Award(points)) => award(&mut hero.sheet, points),
            (Self::AcidAge(hero), &Growth::Raise(stat)) => raise(&mut hero.sheet, stat)?,
            (Self::AcidAge(hero), Growth::Buy(name)) => {
                let power = match held(&hero.sheet, name) {
                    Some(index) => hero.sheet.powers[index].clone(),
                    None => find(library, "powers", name)?,
                };
                buy(&mut hero.sheet, power)?
            }
            (Self::Pwc(_), _) => return Err(other_game("hearts and virtues, not by points")),
            (Self::AcidAge(_), _) => return Err(other_game("points, not by hearts or virtues")),
        };
        *self = grown.within_limits(library)?;
        Ok(format!("{} {deed}.", self.name()))
    }

    /// Every heart, step, dot and power that it could be given or buy, now or with more points.
    pub fn offers(&self, library: &Library) -> Vec<Offer> {
        let offer = |growth, label, cost| {
            let refusal = self.clone().grow(library, &growth).err().map(|why| why.message);
            Offer { growth, label, cost, refusal }
        };
        match self {
            Self::Pwc(_) => {
                let steps = Virtue::ALL.into_iter().flat_map(|virtue| {
                    [
                        offer(Growth::StepUp(virtue), format!("Step {virtue} up"), None),
                        offer(Growth::StepDown(virtue), format!("Step {virtue} down"), None),
                    ]
                });
                let heart = offer(Growth::Heart, "Heart container".to_owned(), None);
                [heart].into_iter().chain(steps).collect()
            }
            Self::AcidAge(hero) => {
                let sheet = &hero.sheet;
                let dots = Stat::ALL.into_iter().filter_map(|stat| {
                    let dots = next_dot(sheet, stat)?;
                    Some(offer(Growth::Raise(stat), format!("{stat} {dots}"), Some(price(dots))))
                });
                let powers = for_sale(library, sheet).into_iter().filter_map(|power| {
                    let label = title(&power, next_level(sheet, &power)?);
                    let cost = power.cost.map(u16::from);
                    Some(offer(Growth::Buy(slug(&power.label.name)), label, cost))
                });
                dots.chain(powers).collect()
            }
        }
    }
}

fn other_game(grows_by: &str) -> Refusal {
    Refusal::new("growth", format!("heroes of this game grow by {grows_by}"))
}

/// `pwc.down`
fn sleep(sheet: &mut pwc::Sheet) -> String {
    sheet.wounds = 0;
    sheet.spells.iter_mut().for_each(|spell| spell.spent = 0);
    "sleeps, and wakes with every heart and spell".to_owned()
}

/// `pwc.growth`
fn add_heart(sheet: &mut pwc::Sheet) -> Result<String, Refusal> {
    if sheet.full_hearts() >= MOST_HEARTS {
        return Err(Refusal::new("hearts", format!("hearts grow no further than {MOST_HEARTS}")));
    }
    sheet.hearts = Some(sheet.full_hearts() + 1);
    Ok(format!("gains a heart container, and has {}", sheet.full_hearts()))
}

/// `pwc.growth`
fn step(sheet: &mut pwc::Sheet, virtue: Virtue, rungs: isize) -> Result<String, Refusal> {
    let was = sheet.die(virtue);
    let Some(die) = was.stepped(rungs) else {
        return Err(Refusal::new("virtue", format!("{virtue} is a {was}, where the ladder ends")));
    };
    *[&mut sheet.power, &mut sheet.wisdom, &mut sheet.courage][virtue as usize] = Some(die);
    Ok(format!("steps {virtue} from {was} to {die}"))
}

/// `acid.down`
fn rest(sheet: &mut acid_age::Sheet) -> String {
    (sheet.wounds, sheet.willpower_spent) = (0, 0);
    "rests, and wakes with full Health and Willpower".to_owned()
}

fn award(sheet: &mut acid_age::Sheet, points: u16) -> String {
    sheet.points = sheet.points.saturating_add(points);
    format!("earns {}, and has {} to spend", counted(points, "point"), sheet.points)
}

fn next_dot(sheet: &acid_age::Sheet, stat: Stat) -> Option<u8> {
    let dots = sheet.block.dots(stat);
    (dots < MOST_DOTS).then(|| dots + 1)
}

/// `acid.points`
fn price(dots: u8) -> u16 {
    4 * u16::from(dots)
}

fn raise(sheet: &mut acid_age::Sheet, stat: Stat) -> Result<String, Refusal> {
    let Some(dots) = next_dot(sheet, stat) else {
        return Err(Refusal::new("stat", format!("{stat} has all {MOST_DOTS} dots already")));
    };
    let deed = pay(sheet, "stat", &format!("{stat} {dots}"), price(dots))?;
    let acid_age::Block { fierce, dark, primal, presence, .. } = &mut sheet.block;
    *[fierce, dark, primal, presence][stat as usize] = Some(dots);
    Ok(deed)
}

/// `acid.powers`
pub(super) fn buy(sheet: &mut acid_age::Sheet, power: Power) -> Result<String, Refusal> {
    let refuse = |why: &str| Err(Refusal::new("powers", format!("{} {why}", power.label.name)));
    let Some(cost) = power.cost else {
        return refuse("is a creature's own power, and cannot be bought");
    };
    let Some(level) = next_level(sheet, &power) else {
        return refuse(&format!("has only {}", counted(power.levels, "level")));
    };
    if let Some(needed) = lacked(sheet, &power) {
        return refuse(&format!("needs {needed} first"));
    }
    let deed = pay(sheet, "powers", &title(&power, level), cost.into())?;
    match held(sheet, &power.label.name) {
        Some(index) => sheet.powers[index].level = level,
        None => sheet.powers.push(Power { level, ..power }),
    }
    Ok(deed)
}

fn pay(
    sheet: &mut acid_age::Sheet,
    field: &'static str,
    what: &str,
    cost: u16,
) -> Result<String, Refusal> {
    let price = counted(cost, "point");
    sheet.points = sheet.points.checked_sub(cost).ok_or_else(|| {
        Refusal::new(field, format!("{what} costs {price}, with only {} left", sheet.points))
    })?;
    Ok(format!("buys {what} for {price}, leaving {}", sheet.points))
}

/// The powers that have a price: the character's own versions, then the rest of the library's.
pub(super) fn for_sale(library: &Library, sheet: &acid_age::Sheet) -> Vec<Power> {
    let unheld = ids(library, "powers").into_iter().filter(|id| held(sheet, id).is_none());
    let unheld = unheld.filter_map(|id| find(library, "powers", id).ok());
    sheet.powers.iter().cloned().chain(unheld).filter(|power| power.cost.is_some()).collect()
}

/// The power's prerequisite, unless it is held.
pub(super) fn lacked<'a>(sheet: &acid_age::Sheet, power: &'a Power) -> Option<&'a str> {
    power.requires.as_deref().filter(|needed| held(sheet, needed).is_none())
}

fn held(sheet: &acid_age::Sheet, name: &str) -> Option<usize> {
    sheet.powers.iter().position(|power| slug(&power.label.name) == slug(name))
}

fn next_level(sheet: &acid_age::Sheet, power: &Power) -> Option<u8> {
    let level = held(sheet, &power.label.name).map_or(0, |index| sheet.powers[index].level);
    (level < power.levels).then(|| level + 1)
}

fn title(power: &Power, level: u8) -> String {
    match power.levels {
        1 => power.label.name.clone(),
        _ => format!("{} level {level}", power.label.name),
    }
}
