//! `acid.crafting`

use fracas_engine::spelling::{clipped, slug};
use fracas_engine::words::listed;
use fracas_engine::{Entry, Label};

use super::pack::{Recipe, some};
use super::supplies::{Wanted, gain};
use super::{Journey, Legality, Rules, require};
use crate::acid_age::character::check::throw;
use crate::acid_age::{Item, Sheet, Stat};
use crate::travel::{Id, PendingCheck, Purpose};

pub(super) const FINE_SUCCESSES: u8 = 3;
const MOST_DICE: u8 = 10;

impl Recipe {
    /// Whether what it makes has a bonus that could be higher.
    pub(super) fn can_be_fine(&self) -> bool {
        let dice = self.weapon.iter().map(|it| it.dice).chain(self.item.iter().map(|it| it.dice));
        dice.into_iter().any(|dice| (1..MOST_DICE).contains(&dice))
    }

    /// Each material once, with all that is needed of it.
    pub(super) fn needs(&self) -> Vec<(&Item, u32)> {
        let mut needs = Vec::<(&Item, u32)>::new();
        for item in &self.materials {
            match needs.iter_mut().find(|it| slug(&it.0.label.name) == slug(&item.label.name)) {
                Some((_, needed)) => *needed += u32::from(item.quantity),
                None => needs.push((item, item.quantity.into())),
            }
        }
        needs
    }

    /// The actions that a member has spent on it.
    pub(super) fn progress(&self, journey: &Journey, who: Id) -> u8 {
        let traveller = journey.trek.traveller(who);
        traveller.filter(|it| it.making == self.label.name).map_or(0, |it| it.progress)
    }

    /// Adds what it makes to a sheet, and gives that in words.
    fn make(&self, sheet: &mut Sheet, is_fine: bool) -> String {
        let refine = |label: &mut Label, dice: &mut u8| {
            if is_fine && (1..MOST_DICE).contains(dice) {
                (label.name, *dice) = (format!("Fine {}", label.name), *dice + 1);
            }
        };
        let mut made = Vec::new();
        if let Some(mut weapon) = self.weapon.clone() {
            refine(&mut weapon.label, &mut weapon.dice);
            made.push(format!("1 {}", weapon.label.name));
            sheet.block.weapons.get_or_insert_default().push(weapon);
        }
        if let Some(mut item) = self.item.clone() {
            refine(&mut item.label, &mut item.dice);
            made.push(some(item.quantity, &item));
            // Each thing with a bonus wears on its own.
            if item.dice > 0 {
                sheet.items.push(item)
            } else {
                gain(sheet, &item, item.quantity.into())
            }
        }
        listed(&made)
    }
}

impl Rules {
    pub(super) fn recipe(&self, name: &str) -> Legality<&Recipe> {
        let recipe = self.recipes.iter().find(|recipe| slug(&recipe.label.name) == slug(name));
        recipe.ok_or_else(|| format!("There is no recipe for {}.", clipped(name)))
    }

    pub(super) fn settle_crafting(
        &self,
        journey: &mut Journey,
        check: &PendingCheck,
        successes: u32,
    ) {
        match self.recipe(&check.thing).ok().filter(|_| successes > 0) {
            Some(recipe) => finish(journey, check.who, recipe, successes >= FINE_SUCCESSES.into()),
            None => {
                let why = if successes > 0 { ", whose recipe is gone" } else { "" };
                let rest = format!("the materials for {}{why}", check.thing);
                journey.tell_of("acid.crafting", check.who, "spoils", &rest);
            }
        }
    }
}

pub(super) fn crafter<'a>(journey: &'a Journey, who: Id) -> Legality<&'a Entry<Sheet>> {
    let member = journey.member(who)?;
    require(!member.is_follower, || "Only a character can craft.".to_owned())?;
    Ok(&member.sheet)
}

pub(super) fn check(journey: &Journey, who: Id, recipe: &Recipe, fine: bool) -> Legality {
    let name = &recipe.label.name;
    let crafter = crafter(journey, who)?;
    let makes_something = recipe.weapon.is_some() || recipe.item.is_some();
    require(makes_something, || format!("The recipe for {name} names no weapon or item."))?;
    require(!fine || recipe.can_be_fine(), || format!("{name} has no bonus to raise."))?;
    let has_the_dice = || throw(crafter, Stat::Primal, None).pool().most() >= FINE_SUCCESSES.into();
    require(!fine || has_the_dice(), || {
        format!("{} has too few dice for {FINE_SUCCESSES} successes.", crafter.name)
    })?;
    let lacked = recipe.needs().into_iter().filter_map(|(item, needed)| {
        let short = needed.saturating_sub(journey.at_hand(Wanted::Like(item)));
        (short > 0).then(|| some(short, item))
    });
    let lacked = Vec::from_iter(lacked);
    require(lacked.is_empty(), || format!("It lacks {}.", listed(&lacked)))?;
    journey.check_worker(who, recipe.actions > 0)
}

pub(super) fn craft(journey: &mut Journey, who: Id, recipe: &Recipe, fine: bool) {
    let (name, progress) = (&recipe.label.name, recipe.progress(journey, who).saturating_add(1));
    if recipe.actions > 0 {
        journey.work(who);
        let is_unfinished = progress < recipe.actions && journey.land.is_some();
        let traveller = journey.trek.traveller_mut(who);
        if is_unfinished {
            (traveller.making, traveller.progress) = (name.clone(), progress);
            let rest = format!("on {name}, for watch {progress} of {}", recipe.actions);
            return journey.tell_of("acid.crafting", who, "works", &rest);
        } else if traveller.making == *name {
            (traveller.making, traveller.progress) = Default::default();
        }
    }
    for (item, needed) in recipe.needs() {
        journey.use_up(who, Wanted::Like(item), needed);
    }
    match fine {
        true => journey.call(who, Purpose::Craft).thing = name.clone(),
        false => finish(journey, who, recipe, false),
    }
}

fn finish(journey: &mut Journey, who: Id, recipe: &Recipe, is_fine: bool) {
    let mut made = recipe.make(&mut journey.entry(who).sheet, is_fine);
    let used = Vec::from_iter(recipe.needs().into_iter().map(|(item, needed)| some(needed, item)));
    if !used.is_empty() {
        made += &format!(" from {}", listed(&used));
    }
    journey.tell_of("acid.crafting", who, "makes", &made);
}

pub(super) fn check_mending(journey: &Journey, who: Id) -> Legality {
    let Entry { name, sheet, .. } = crafter(journey, who)?;
    let has_any = sheet.tools().any(|it| it.can_be_mended());
    require(has_any, || format!("{name} has nothing that is worn and unbroken."))?;
    journey.check_worker(who, true)
}

pub(super) fn mend(journey: &mut Journey, who: Id) {
    journey.work(who);
    let mended = journey.entry(who).sheet.mend();
    journey.tell_of("acid.crafting", who, "mends", &listed(&mended));
}
