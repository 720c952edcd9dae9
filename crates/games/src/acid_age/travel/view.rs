//! A trek, its checks and its offers in words.

use fracas_dice::Pool;
use fracas_engine::words::{counted, listed, percent};

use super::checks::Terms;
use super::crafting::{FINE_SUCCESSES, crafter};
use super::harvest::in_words;
use super::march::WATCHES_A_DAY;
use super::pack::{Recipe, Terrain, some};
use super::supplies::Wanted;
use super::{Journey, Legality, Member, Rules, camp};
use crate::acid_age::character::view::{item_does, life, load, weapon_does};
use crate::acid_age::{Mob, Stat};
use crate::character_rules::Throw;
use crate::travel::{
    Action, CheckView, Id, MaterialView, PendingCheck, Purpose, RecipeView, TerrainView,
    TravelOffer, TravellerView, TrekView, Workshop,
};

pub(super) fn terrain(terrain: &Terrain) -> TerrainView {
    TerrainView {
        name: terrain.label.name.clone(),
        description: terrain.label.description.clone(),
        look: terrain.look,
        impassable: terrain.impassable,
        materials: terrain.materials.iter().map(|it| it.label.name.clone()).collect(),
        frequency: terrain.frequency,
        encounters: terrain.titles(),
    }
}

fn chance(pool: Pool, needed: u32) -> f64 {
    pool.weights().into_iter().skip(needed as usize).fold(0.0, |sum, it| sum + it).min(1.0)
}

fn with_tool(throw: &Throw) -> String {
    throw.item.as_ref().map_or(String::new(), |item| format!(", with {}", item.name))
}

fn time(journey: &Journey) -> String {
    const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    let trek = &journey.trek;
    let watch = format!("{} watch", ORDINALS[usize::from(trek.watches) % ORDINALS.len()]);
    match (journey.is_dusk(), trek.pressing_on) {
        (true, _) if trek.watches == WATCHES_A_DAY => "dusk".to_owned(),
        (true, _) => format!("{watch}, and in need of rest"),
        (false, true) => format!("{watch}, on a forced march"),
        (false, false) => watch,
    }
}

impl Rules {
    fn offer(
        &self,
        journey: &Journey,
        label: &str,
        rule: &'static str,
        action: Action,
    ) -> TravelOffer {
        let refusal = self.check(journey, &action).err();
        TravelOffer { label: label.to_owned(), gloss: String::new(), rule, action, refusal }
    }

    pub(super) fn trek_view(&self, journey: &Journey) -> TrekView {
        let trek = &journey.trek;
        let carcasses = trek.carcasses.iter();
        let hexes = journey.land.iter().flat_map(|land| land.hexes());
        TrekView {
            day: trek.day,
            watches: trek.watches,
            watches_a_day: WATCHES_A_DAY,
            time: time(journey),
            fare: camp::fare(journey),
            party: journey.members().map(|member| self.traveller(journey, member)).collect(),
            checks: trek.checks.iter().filter_map(|it| self.check_view(journey, it).ok()).collect(),
            carcasses: (carcasses
                .map(|it| format!("{}: {}", it.beast, in_words(&self.cuts(it, true)))))
            .collect(),
            offers: self.party_offers(journey),
            spreading: self.spreading(journey),
            keyed: Some(self.offer(
                journey,
                "Meet what is keyed here",
                "acid.wandering",
                Action::MeetKeyed,
            ))
            .filter(|offer| offer.refusal.is_none()),
            quiet: hexes.filter(|&hex| journey.is_quiet(hex)).collect(),
        }
    }

    fn party_offers(&self, journey: &Journey) -> Vec<TravelOffer> {
        let Ok((land, here)) = journey.require_land() else { return Vec::new() };
        let steps = here.neighbours().filter(|&hex| land.contains(hex)).map(|to| {
            let (label, action) = (format!("Travel to {to}"), Action::Travel { to, die: None });
            (label, land.terrain(to).unwrap_or_default().to_owned(), "acid.hexes", action)
        });
        let fare = camp::fare(journey);
        let meal = format!("eats {} of {} food, and rests", fare.eats.min(fare.food), fare.food);
        let meal = match fare.eats.saturating_sub(fare.food) {
            0 => meal,
            short => format!("{short} food short"),
        };
        let strain = "everyone checks Primal, or is Exhausted";
        let rest = [
            ("Next watch", String::new(), "acid.hexes", Action::Wait),
            ("Make camp", meal, "acid.food", Action::Camp),
            ("Press on", strain.to_owned(), "acid.forced-march", Action::PressOn),
        ];
        let rest = rest.map(|(label, gloss, rule, action)| (label.to_owned(), gloss, rule, action));
        let offer = |(label, gloss, rule, action): (String, _, _, _)| TravelOffer {
            gloss,
            ..self.offer(journey, &label, rule, action)
        };
        steps.chain(rest).map(offer).collect()
    }

    fn spreading(&self, journey: &Journey) -> Vec<TravelOffer> {
        let speakers = journey.standing().filter(|member| !member.is_follower);
        let dots = |member: &&Member| member.sheet.sheet.block.dots(Stat::Presence);
        let Some(speaker) = speakers.max_by_key(dots) else { return Vec::new() };
        let hexes = journey.trek.known.iter().copied().filter(|&hex| {
            !journey.is_within_influence(hex)
                && hex.neighbours().any(|it| journey.is_within_influence(it))
        });
        let offer = |to| {
            let action = Action::Spread { who: speaker.id, to };
            let label = format!("Spread influence to {to}");
            let gloss = format!("a day, and {} checks Presence", speaker.sheet.name);
            TravelOffer { gloss, ..self.offer(journey, &label, "acid.influence", action) }
        };
        hexes.map(offer).collect()
    }

    fn traveller(&self, journey: &Journey, member: &Member) -> TravellerView {
        let (entry, traveller) = (&member.sheet, journey.trek.traveller(member.id));
        let conditions = entry.conditions.iter().map(|it| match it.stacks || it.severity > 1 {
            true => format!("{} {}", it.label.name, it.severity),
            false => it.label.name.clone(),
        });
        let hungry = traveller.map(|it| it.hungry).filter(|&days| days > 0);
        let hungry = hungry.map(|days| format!("{} unfed", counted(days, "day")));
        TravellerView {
            id: member.id,
            name: entry.name.clone(),
            life: life(&entry.sheet),
            figures: entry.sheet.mob.as_ref().map(Mob::figures),
            food: Wanted::Food.on(&entry.sheet),
            load: load(&entry.sheet),
            conditions: conditions.chain(hungry).collect(),
            worked: traveller.is_some_and(|it| it.worked),
            work: self.work_offers(journey, member.id),
        }
    }

    fn work_offers(&self, journey: &Journey, who: Id) -> Vec<TravelOffer> {
        let Some(here) = journey.here() else { return Vec::new() };
        let materials = self.terrain(journey, here).into_iter().flat_map(|it| &it.materials);
        let sought = [None].into_iter().chain(materials.map(|it| Some(it.label.name.clone())));
        let foraging = sought.filter_map(|material| {
            let mut check = PendingCheck::new(0, who, Purpose::Forage);
            (check.at, check.thing) = (Some(here), material.clone().unwrap_or_default());
            let quarry = self.quarry_of(journey, &check)?;
            let throw = self.terms(journey, &check).ok()?.throw;
            let mean = throw.pool().mean() * f64::from(quarry.each_success);
            let label = format!("Forage for {}", quarry.item.label.name);
            let gloss = format!("{mean:.1} on average{}", with_tool(&throw));
            let action = Action::Forage { who, material };
            Some(TravelOffer { gloss, ..self.offer(journey, &label, "acid.forage", action) })
        });
        let butchering = journey.trek.carcasses.iter().filter_map(|carcass| {
            let Terms { throw, needed, .. } =
                self.terms(journey, &PendingCheck::new(0, who, Purpose::Butcher)).ok()?;
            let label = format!("Butcher {}", carcass.beast);
            let chance = percent(chance(throw.pool(), needed));
            let gloss = format!("{chance} for all of it{}", with_tool(&throw));
            let action = Action::Butcher { who, carcass: carcass.id };
            Some(TravelOffer { gloss, ..self.offer(journey, &label, "acid.forage", action) })
        });
        butchering.chain(foraging).collect()
    }

    fn check_view(&self, journey: &Journey, check: &PendingCheck) -> Legality<CheckView> {
        let Terms { stat, throw, needed, most, .. } = self.terms(journey, check)?;
        let member = journey.member(check.who)?;
        let (rule, purpose, stakes) = match check.purpose {
            Purpose::Forage => {
                let quarry = self.quarry_of(journey, check);
                let name = quarry.as_ref().map_or(&check.thing, |it| &it.item.label.name);
                let each = quarry.as_ref().map(|it| some(it.each_success, it.item));
                let stakes =
                    format!("Each success finds {}.", each.as_deref().unwrap_or("nothing"));
                ("acid.forage", format!("to forage for {name}"), stakes)
            }
            Purpose::Butcher => {
                let carcass = journey.trek.carcasses.iter().find(|it| it.id == check.number);
                let cuts = carcass.map(|it| self.cuts(it, true)).unwrap_or_default();
                let stakes = format!("A pass gives {}, and a failure half.", in_words(&cuts));
                (
                    "acid.forage",
                    format!("to butcher {}", carcass.map_or("", |it| &it.beast)),
                    stakes,
                )
            }
            Purpose::Craft => {
                let stakes = format!(
                    "With {FINE_SUCCESSES} successes it is fine. None spoils the materials."
                );
                ("acid.crafting", format!("to make {}", check.thing), stakes)
            }
            Purpose::March => {
                let stakes = "A failure adds a point of Exhausted.".to_owned();
                ("acid.forced-march", "to keep the pace".to_owned(), stakes)
            }
            Purpose::Hunger => {
                let each = counted(check.difficulty, "success");
                let stakes = match (member.is_follower, &member.sheet.sheet.mob) {
                    (true, Some(_)) => {
                        format!("One unfed figure stays for each {each}. The rest leave.")
                    }
                    (true, None) => "If it fails, it leaves the party.".to_owned(),
                    (false, _) => "A failure adds a point of Starving.".to_owned(),
                };
                let purpose = format!("to bear {} without food", counted(check.difficulty, "day"));
                ("acid.food", purpose, stakes)
            }
            Purpose::Influence => {
                let hex = check.at.map_or(String::new(), |hex| format!(" to {hex}"));
                let stakes = "Within it, foraging is not halved.".to_owned();
                ("acid.influence", format!("to spread the tribe's influence{hex}"), stakes)
            }
        };
        Ok(CheckView {
            id: check.id,
            who: check.who,
            name: member.sheet.name.clone(),
            stat: stat.name(),
            purpose,
            stakes,
            rule,
            needed,
            chance: chance(throw.pool(), needed),
            most,
            throw,
        })
    }

    pub(super) fn workshop_view(&self, journey: &Journey, who: Id) -> Legality<Workshop> {
        let sheet = &crafter(journey, who)?.sheet;
        let pool = self.terms(journey, &PendingCheck::new(0, who, Purpose::Craft))?.throw.pool();
        let odds = [chance(pool, FINE_SUCCESSES.into()), 1.0 - chance(pool, 1)].map(percent);
        let odds = format!("{} fine, {} spoiled", odds[0], odds[1]);
        let mut recipes =
            Vec::from_iter(self.recipes.iter().map(|it| self.recipe_view(journey, who, it, &odds)));
        recipes.sort_by_key(|recipe| !recipe.is_stocked);
        let worn = sheet.tools().filter(|it| it.can_be_mended()).map(|it| it.name().to_owned());
        let mend = self.offer(journey, "Mend", "acid.crafting", Action::Mend { who });
        Ok(Workshop { recipes, mend: TravelOffer { gloss: listed(&Vec::from_iter(worn)), ..mend } })
    }

    fn recipe_view(&self, journey: &Journey, who: Id, recipe: &Recipe, odds: &str) -> RecipeView {
        let name = recipe.label.name.clone();
        let offer = |label, fine| {
            let action = Action::Craft { who, recipe: name.clone(), fine };
            self.offer(journey, label, "acid.crafting", action)
        };
        let materials = Vec::from_iter(recipe.needs().into_iter().map(|(item, needed)| {
            let held = journey.at_hand(Wanted::Like(item));
            MaterialView { name: item.label.name.clone(), needed, held }
        }));
        let item = recipe.item.iter().flat_map(|item| {
            [(item.quantity > 1).then(|| some(item.quantity, item)), Some(item_does(item))]
        });
        let does = recipe.weapon.iter().map(weapon_does).chain(item.flatten());
        let spent = match recipe.progress(journey, who) {
            0 => String::new(),
            spent => format!(", {spent} spent"),
        };
        RecipeView {
            summary: Vec::from_iter(does.filter(|it| !it.is_empty())).join(", "),
            time: recipe.time() + &spent,
            is_stocked: materials.iter().all(|it| it.held >= it.needed),
            materials,
            make: offer("Make", false),
            fine: (recipe.can_be_fine()).then(|| TravelOffer {
                gloss: odds.to_owned(),
                ..offer("Roll for a fine one", true)
            }),
            name,
        }
    }
}
