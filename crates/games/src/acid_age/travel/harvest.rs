//! `acid.forage` and `acid.influence`: living off the land.

use fracas_engine::Entry;
use fracas_engine::spelling::{slug, stem};
use fracas_engine::words::listed;

use super::march::WATCHES_A_DAY;
use super::pack::some;
use super::supplies::gain;
use super::{Journey, Legality, Rules, require};
use crate::acid_age::things::Task;
use crate::acid_age::{Item, Nature, Sheet};
use crate::travel::{Carcass, Hex, Id, PendingCheck, Purpose};

const FOOD_A_SUCCESS: u32 = 4;
const MATERIAL_A_SUCCESS: u32 = 2;
const SPREADING_DIFFICULTY: u8 = 2;

/// What is foraged for, in one hex.
pub(super) struct Quarry<'a> {
    pub(super) item: &'a Item,
    pub(super) each_success: u32,
    pub(super) task: Option<Task>,
}

impl Rules {
    /// Food, unless a material is named.
    pub(super) fn quarry(
        &self,
        journey: &Journey,
        hex: Hex,
        material: Option<&str>,
    ) -> Legality<Quarry<'_>> {
        let terrain = self.terrain(journey, hex);
        let (item, each_success, task) = match material {
            None => (&self.food, FOOD_A_SUCCESS, terrain.and_then(|it| it.needs)),
            Some(name) => {
                let mut materials = terrain.iter().flat_map(|it| &it.materials);
                let item = materials.find(|it| slug(&it.label.name) == slug(name));
                let item = item.ok_or_else(|| format!("That is not to be found in {hex}."))?;
                (item, MATERIAL_A_SUCCESS, item.gathered_by)
            }
        };
        let share = if journey.is_within_influence(hex) { 1 } else { 2 };
        Ok(Quarry { item, each_success: each_success / share, task })
    }

    pub(super) fn check_foraging(
        &self,
        journey: &Journey,
        who: Id,
        material: Option<&str>,
    ) -> Legality {
        let quarry = self.quarry(journey, journey.require_land()?.1, material)?;
        journey.check_worker(who, true)?;
        let Entry { name, sheet, .. } = &journey.member(who)?.sheet;
        match quarry.task.filter(|&task| material.is_none() && sheet.tool(&[task]).is_none()) {
            Some(task) => Err(format!("{name} needs a tool for {task} to find food here.")),
            None => Ok(()),
        }
    }

    pub(super) fn forage(
        &self,
        journey: &mut Journey,
        who: Id,
        material: Option<&str>,
    ) -> Legality {
        let (_, here) = journey.require_land()?;
        let name = &self.quarry(journey, here, material)?.item.label.name;
        journey.work(who);
        let check = journey.call(who, Purpose::Forage);
        (check.at, check.thing) = (Some(here), material.map_or(String::new(), |_| name.clone()));
        Ok(())
    }

    pub(super) fn quarry_of(&self, journey: &Journey, check: &PendingCheck) -> Option<Quarry<'_>> {
        self.quarry(journey, check.at?, Some(&*check.thing).filter(|it| !it.is_empty())).ok()
    }

    pub(super) fn settle_foraging(
        &self,
        journey: &mut Journey,
        check: &PendingCheck,
        successes: u32,
    ) {
        let found = match self.quarry_of(journey, check) {
            Some(Quarry { item, each_success, .. }) if successes > 0 => {
                gain(&mut journey.entry(check.who).sheet, item, successes * each_success);
                some(successes * each_success, item)
            }
            Some(Quarry { item, .. }) => format!("no {}", item.label.name),
            None => "nothing".to_owned(),
        };
        journey.tell_of("acid.forage", check.who, "finds", &found);
    }

    /// What a carcass gives.
    pub(super) fn cuts(&self, carcass: &Carcass, is_whole: bool) -> Vec<(&Item, u32)> {
        let &Carcass { food, hides, .. } = carcass;
        let cuts = [(&self.food, food), (&self.hide, hides), (&self.bone, hides)].into_iter();
        let cuts = cuts.map(|(item, all)| (item, if is_whole { all } else { all / 2 }));
        cuts.filter(|&(_, quantity)| quantity > 0).collect()
    }

    pub(super) fn settle_butchering(
        &self,
        journey: &mut Journey,
        check: &PendingCheck,
        passed: bool,
    ) {
        let carcasses = &mut journey.trek.carcasses;
        let Some(carcass) = carcasses.extract_if(.., |it| it.id == check.number).next() else {
            return journey.tell_of("acid.forage", check.who, "finds", "nothing left to butcher");
        };
        let cuts = self.cuts(&carcass, passed);
        for &(item, quantity) in &cuts {
            gain(&mut journey.entry(check.who).sheet, item, quantity);
        }
        let how = if passed { "" } else { " clumsily" };
        let rest = format!("{}{how}, for {}", carcass.beast, in_words(&cuts));
        journey.tell_of("acid.forage", check.who, "butchers", &rest);
    }

    pub(super) fn check_spreading(&self, journey: &Journey, who: Id, to: Hex) -> Legality {
        let (_, here) = journey.check_free()?;
        self.check_passable(journey, to)?;
        journey.check_worker(who, true)?;
        let lacks = [
            (!journey.member(who)?.is_follower, "Only a character speaks for the tribe."),
            (!journey.is_within_influence(to), "The tribe's influence reaches it already."),
            (journey.trek.known.contains(&to), "The tribe does not know that hex yet."),
            (
                to.neighbours().any(|hex| journey.is_within_influence(hex)),
                "Influence spreads only to a neighbouring hex.",
            ),
            (journey.is_within_influence(here), "The party must be within the tribe's influence."),
            (
                journey.trek.watches == 0 && journey.trek.awake == 0 && !journey.is_watch_used(),
                "It takes a whole day, from the first watch.",
            ),
        ];
        lacks.into_iter().try_for_each(|(holds, lack)| require(holds, || lack.to_owned()))
    }
}

pub(super) fn in_words(cuts: &[(&Item, u32)]) -> String {
    match Vec::from_iter(cuts.iter().map(|&(item, quantity)| some(quantity, item))) {
        cuts if cuts.is_empty() => "nothing".to_owned(),
        cuts => listed(&cuts),
    }
}

pub(super) fn check_butchering(journey: &Journey, who: Id, carcass: u32) -> Legality {
    let trek = &journey.trek;
    require(trek.carcasses.iter().any(|it| it.id == carcass), || "That carcass is gone.".into())?;
    let is_taken =
        trek.checks.iter().any(|it| (it.purpose, it.number) == (Purpose::Butcher, carcass));
    require(!is_taken, || "Someone is butchering that already.".to_owned())?;
    journey.check_worker(who, true)?;
    let Entry { name, sheet, .. } = &journey.member(who)?.sheet;
    require(sheet.block.nature != Some(Nature::Beast), || format!("{name} has no hands for it."))
}

pub(super) fn butcher(journey: &mut Journey, who: Id, carcass: u32) {
    journey.work(who);
    journey.call(who, Purpose::Butcher).number = carcass;
}

/// Beasts of one name are butchered together.
pub(super) fn leave_slain(journey: &mut Journey, slain: &[(Entry<Sheet>, u32)]) {
    let mut lots = Vec::<(&str, [u32; 3])>::new();
    for (entry, figures) in slain {
        let block = entry.sheet.first_block();
        if block.nature == Some(Nature::Beast) {
            let name = stem(&entry.name);
            let at = lots.iter().position(|lot| lot.0 == name).unwrap_or(lots.len());
            lots.resize(lots.len().max(at + 1), (name, [0; 3]));
            let each = [1, block.full_health().into(), entry.size.unwrap_or(1).into()];
            for (sum, each) in lots[at].1.iter_mut().zip(each) {
                *sum = sum.saturating_add(figures.saturating_mul(each));
            }
        }
    }
    for (name, [count, food, hides]) in lots {
        let name = if count > 1 { format!("{count} × {name}") } else { name.to_owned() };
        journey.tell("acid.forage", format!("There is meat to be had from {name}."));
        let id = journey.trek.next_id();
        journey.trek.carcasses.push(Carcass { id, beast: name, food, hides });
    }
}

pub(super) fn spread(journey: &mut Journey, who: Id, to: Hex) {
    (0..WATCHES_A_DAY).for_each(|_| journey.pass_watch());
    let rest = format!("the day in making the tribe known in {to}");
    journey.tell_of("acid.influence", who, "spends", &rest);
    let check = journey.call(who, Purpose::Influence);
    (check.difficulty, check.at) = (SPREADING_DIFFICULTY, Some(to));
}

pub(super) fn settle_spreading(journey: &mut Journey, check: &PendingCheck, passed: bool) {
    let Some(hex) = check.at else { return };
    if passed && !journey.is_within_influence(hex) {
        journey.trek.influence.push(hex);
    }
    let verb = if passed { "spreads" } else { "does not spread" };
    journey.tell("acid.influence", format!("The tribe's influence {verb} to {hex}."));
}
