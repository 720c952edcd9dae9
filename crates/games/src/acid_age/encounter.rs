//! A validated Acid Age encounter.

use std::ops::Range;

use fracas_engine::effects::{Effects, SourceId};
use fracas_engine::spelling::slug;
use fracas_engine::tactics::Caches;
use fracas_engine::{
    Build, Diagnostic, Entry, Fighter, FighterId, Roster, Setup, Side, Status, lay_out,
};
use fracas_grid::Footprint;

use super::State;
use super::character::hardship::is_starved;
use super::kit::Kit;
use super::power::{Power, PowerEffect};
use super::scenario::{Reaction, reactions};
use super::sheet::{Block, Kind, Mob, Nature, ReservedFor, Sheet, Terms, Weapon};
use super::stat::{Core, Stat};
use super::state::{FighterState, Grip, SharedState, Stock, Troop};
use super::tactics::smart::HostilePowers;

const MAX_FIGURES: u64 = 1_000_000;
pub(super) const MAX_SERVANTS: u32 = 200;
const STRAYS_A_CONTROLLER: usize = 4;

#[derive(Debug)]
pub struct AcidAge {
    pub(super) roster: Roster,
    pub(super) terms: Terms,
    pub(super) profiles: Vec<Profile>,
    /// One for each troop, in the same order.
    pub(super) kinds: Vec<KindStats>,
    pub(super) effects: Effects,
    /// What the log puts a shove's push down to.
    pub(super) shoving: SourceId,
    /// Whether anyone has a kit or can drop or grapple with a weapon. If not, no rule need ask after things.
    pub(super) handles_things: bool,
    pub(super) bare_hands: Weapon,
    /// As the fight starts.
    pub(super) stock: Vec<Stock>,
    pub(super) has_grapplers: bool,
    pub(super) reactions: Vec<Option<(Reaction, Footprint)>>,
    /// A bit for each effect that anyone's power has.
    power_effects: u16,
    /// For each side.
    pub(super) hostile_powers: [HostilePowers; 2],
    pub(super) caches: Caches<Self>,
}

#[derive(Debug)]
pub(super) struct Profile {
    pub(super) troops: Range<usize>,
    pub(super) is_mob: bool,
    /// `acid.frontage`: on a map the squares decide instead.
    pub(super) frontage: u32,
    pub(super) commander: Option<FighterId>,
    pub(super) powers: Vec<Power>,
    pub(super) room: Option<ReservedFor>,
    /// `acid.down`
    pub(super) fallen: Status,
    /// Where its part of `SharedState::paid` starts, if it pays for control.
    pub(super) paid: Option<usize>,
    /// How many weapons it has before those that it may find, if it may find any.
    pub(super) own_weapons: usize,
    pub(super) kit: Option<Box<Kit>>,
    /// `acid.slots`: the Speed that its load has cost its kinds.
    pub(super) encumbrance: u8,
}

/// One kind of figure, with every number worked out.
#[derive(Debug)]
pub(super) struct KindStats {
    pub(super) name: String,
    pub(super) block: Block,
    /// How many it started with.
    pub(super) figures: u32,
    pub(super) dots: [u8; 4],
    pub(super) speed: u8,
    pub(super) health: u16,
    pub(super) willpower: u8,
    pub(super) defense: u8,
    pub(super) morale: u8,
    pub(super) nature: Nature,
    pub(super) fearless: bool,
    /// Never empty.
    pub(super) weapons: Vec<Weapon>,
}

impl KindStats {
    fn new(name: &str, figures: u32, block: Block) -> Self {
        let weapons = block.weapons.clone().filter(|weapons| !weapons.is_empty());
        Self {
            name: name.to_owned(),
            figures,
            dots: Stat::ALL.map(|stat| block.dots(stat)),
            speed: block.full_speed(),
            health: block.full_health(),
            willpower: block.full_willpower(),
            defense: block.base_defense(),
            morale: block.base_morale(),
            nature: block.nature.unwrap_or_default(),
            fearless: block.fearless.unwrap_or(false),
            weapons: weapons.unwrap_or_else(|| vec![Weapon::bare_hands()]),
            block,
        }
    }

    fn all_of(entry: &Entry<Sheet>, entries: &[Entry<Sheet>]) -> Vec<Self> {
        let block = &entry.sheet.block;
        let kind = |kind: &Kind, figures| {
            let name = if kind.name.is_empty() { &entry.name } else { &kind.name };
            Self::new(name, figures, kind.block.within(block))
        };
        let raised = |by: u16| entries.get(usize::from(by))?.sheet.raising()?.raises.as_ref();
        match (entry.sheet.room, &entry.sheet.mob) {
            (Some(ReservedFor::Servants(by)), _) if raised(by).is_some() => {
                raised(by).map(|servant| kind(servant, 0)).into_iter().collect()
            }
            (Some(ReservedFor::Servants(_) | ReservedFor::Stray), _) => {
                vec![Self::new(&entry.name, 0, block.clone())]
            }
            (None, Some(Mob::Kinds(kinds))) => {
                kinds.iter().map(|it| kind(it, it.figures)).collect()
            }
            (None, Some(Mob::Figures(count))) => {
                vec![Self::new(&entry.name, *count, block.clone())]
            }
            (None, None) => vec![Self::new(&entry.name, 1, block.clone())],
        }
    }

    /// A kind with fewer weapons than the mob's others keeps its last.
    #[inline]
    pub(super) fn weapon(&self, in_hand: u8) -> &Weapon {
        &self.weapons[usize::from(in_hand).min(self.weapons.len() - 1)]
    }
}

/// Adds an entry for each mob of servants and each stray that the fight could come to need.
fn reserve_entries(entries: &mut Vec<Entry<Sheet>>) {
    let room = |name: String, side, room| Entry {
        name,
        side,
        sheet: Sheet { room: Some(room), ..Sheet::default() },
        ..Entry::default()
    };
    let kept = |entries: &[Entry<Sheet>], room| {
        entries.iter().filter(|entry| entry.sheet.room == Some(room)).count()
    };
    for index in 0..entries.len() {
        let (caster, servants) = (&entries[index], ReservedFor::Servants(index as u16));
        if caster.sheet.raising().is_some() && kept(entries, servants) == 0 {
            entries.push(room(format!("{}'s servants", caster.name), caster.side, servants));
        }
    }
    let controls = |entry: &&Entry<Sheet>| {
        entry.sheet.powers.iter().any(|power| power.effect == PowerEffect::Control)
    };
    let has_mobs = entries.iter().any(|it| it.sheet.mob.is_some() || it.sheet.raising().is_some());
    let controllers = if has_mobs { entries.iter().filter(controls).count().min(16) } else { 0 };
    for nth in kept(entries, ReservedFor::Stray)..controllers * STRAYS_A_CONTROLLER {
        entries.push(room(format!("Stray {}", nth + 1), Side::Foes, ReservedFor::Stray));
    }
}

impl Build for AcidAge {
    type Terms = Terms;
    type Sheet = Sheet;

    fn build(
        setup: &mut Setup<Terms, Sheet>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<(Self, State)> {
        reserve_entries(&mut setup.fighters);
        setup
            .fighters
            .iter_mut()
            .for_each(|entry| Self::follow_rules(&mut entry.sheet, &setup.terms));
        let lent = &*setup.with_room_for_loot();
        let roster = Roster::new(setup, diagnostics);
        let mut effects = super::effects::compile(lent, diagnostics)?;
        let mut game = Self {
            roster,
            terms: setup.terms.clone(),
            profiles: Vec::new(),
            kinds: Vec::new(),
            shoving: effects.add_rule("Shove", "acid.shove"),
            effects,
            handles_things: false,
            bare_hands: Weapon::bare_hands(),
            stock: Vec::new(),
            has_grapplers: false,
            reactions: reactions(setup),
            power_effects: 0,
            hostile_powers: Side::BOTH.map(|side| HostilePowers::against(side, setup)),
            caches: Caches::new(lent),
        };
        let (mut fighters, mut shared) = (Vec::new(), SharedState::default());
        for (entry, own) in lent.fighters.iter().zip(&setup.fighters) {
            fighters.push(game.enlist((entry, &own.sheet), lent, &mut shared));
        }
        game.has_grapplers = game.profiles.iter().any(|it| it.grapples(&game.kinds));
        game.handles_things = game.has_grapplers
            || game.terms.rules.scuffles
            || game.profiles.iter().any(|it| it.kit.is_some());
        game.stock.clone_from(&shared.stock);
        shared.grips = game.no_grips();
        let figures: u64 = fighters.iter().map(|fighter| u64::from(fighter.figures)).sum();
        if figures > MAX_FIGURES {
            let diagnostic = Diagnostic::error(
                "mob",
                format!("there are {figures} figures"),
                "the limit is 1,000,000",
            );
            let largest = (0..fighters.len()).max_by_key(|&index| fighters[index].figures);
            diagnostics.push(diagnostic.of(largest.unwrap_or(0)));
            return None;
        }
        for index in 0..fighters.len() {
            let commander = game.commander(index, &setup.fighters, diagnostics);
            game.profiles[index].commander = commander;
            let found = game.diagnose(&setup.fighters[index], &game.profiles[index]);
            diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.of(index)));
        }
        if diagnostics.iter().any(|diagnostic| diagnostic.key == "size") {
            return None;
        }
        let mut state = State::new(fighters, shared);
        lay_out(
            &game,
            &mut state,
            setup,
            |index| game.most_figures(FighterId::at(index)),
            diagnostics,
        )?;
        Some((game, state))
    }

    fn follow_rules(sheet: &mut Sheet, terms: &Terms) {
        sheet.block.core = terms.rules.core;
        sheet.switches = terms.rules.things;
    }
}

impl AcidAge {
    fn enlist(
        &mut self,
        (entry, own): (&Entry<Sheet>, &Sheet),
        setup: &Setup<Terms, Sheet>,
        shared: &mut SharedState,
    ) -> Fighter<FighterState> {
        let (all, has_map) = (&setup.fighters, setup.map.is_some());
        let (sheet, start) = (&entry.sheet, self.kinds.len());
        self.kinds.extend(KindStats::all_of(entry, all));
        let encumbrance = own.encumbrance();
        self.kinds[start..]
            .iter_mut()
            .for_each(|it| it.speed = it.speed.saturating_sub(encumbrance));
        let kinds = (start as u16..).zip(&self.kinds[start..]);
        shared.troops.extend(kinds.map(|(kind, it)| Troop {
            alive: if entry.summoned.is_some() { 0 } else { it.figures },
            kind,
            ..Troop::default()
        }));
        let is_mob = sheet.room.map_or(sheet.mob.is_some(), |room| room != ReservedFor::Stray);
        let (first, troop) = (&self.kinds[start], &mut shared.troops[start]);
        if sheet.wounds < first.health && !is_starved(entry) {
            troop.wounds = sheet.wounds;
        } else {
            troop.alive = troop.alive.saturating_sub(1);
        }
        let is_hero = entry.side == Side::Heroes && !is_mob && !entry.is_reserved();
        let pays =
            sheet.powers.iter().any(|it| it.effect == PowerEffect::Control && it.willpower > 0);
        let profile = Profile {
            troops: start..self.kinds.len(),
            is_mob,
            frontage: sheet.frontage.filter(|_| !has_map).unwrap_or(u32::MAX),
            commander: None,
            powers: sheet.powers.clone(),
            room: sheet.room,
            fallen: if is_hero { Status::Down } else { Status::Dead },
            paid: pays.then_some(shared.paid.len()),
            own_weapons: match own.block.weapons == sheet.block.weapons {
                true => usize::MAX,
                false => own.block.weapons.as_ref().map_or(0, Vec::len).max(1),
            },
            kit: Kit::new([sheet, own], (first, is_hero), &mut shared.stock).map(Box::new),
            encumbrance,
        };
        shared.paid.resize(shared.paid.len() + usize::from(pays) * all.len(), false);
        sheet.powers.iter().for_each(|power| self.power_effects |= 1 << power.effect as u16);
        let own = FighterState {
            figures: shared.troops[start..].iter().map(|troop| troop.alive).sum(),
            willpower: first.willpower.saturating_sub(sheet.willpower_spent),
            ..FighterState::default()
        };
        let emptied = if sheet.room.is_some() { Status::Absent } else { profile.fallen };
        self.profiles.push(profile);
        Fighter { status: entry.status(own.figures > 0, emptied), side: entry.side, own }
    }

    /// `acid.command`
    fn commander(
        &self,
        index: usize,
        all: &[Entry<Sheet>],
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<FighterId> {
        let entry = &all[index];
        if let Some(ReservedFor::Servants(by)) = entry.sheet.room {
            return Some(FighterId(by)).filter(|by| by.index() < index);
        }
        let name = entry.sheet.commander.as_ref().filter(|_| self.profiles[index].is_mob)?;
        let may_command = |&other: &usize| {
            let profile = &self.profiles[other];
            all[other].side == entry.side && !profile.is_mob && !all[other].is_reserved()
        };
        let mut candidates = (0..all.len()).filter(may_command);
        let Some(found) = candidates.clone().find(|&other| slug(&all[other].name) == slug(name))
        else {
            let help = match candidates.next() {
                Some(other) => {
                    format!("name a character on the same side, such as {}", all[other].name)
                }
                None => "add a character to its side, or leave the key out".to_owned(),
            };
            let message = format!("none of the {} who could command is called {name}", entry.side);
            diagnostics.push(Diagnostic::error("commander", message, help).of(index));
            return None;
        };
        let commander = FighterId::at(found);
        let led =
            (0..=index).filter(|&it| it == index || self.profiles[it].commander == Some(commander));
        let figures: usize = led.map(|it| self.most_figures(FighterId::at(it))).sum();
        let presence = usize::from(all[found].sheet.block.dots(Stat::Presence));
        let limit = presence * self.terms.rules.command_per_dot as usize;
        if figures > limit {
            let message = format!(
                "{name} can command {limit} figures, not {figures}, so {} has no commander",
                entry.name
            );
            let own = self.most_figures(FighterId::at(index));
            let kept = Some(limit.saturating_sub(figures - own)).filter(|&kept| kept > 0);
            let help = match kept {
                Some(kept) => format!(
                    "split it into a mob of {kept} under {name} and a mob of {} with no \
                     `commander`, or raise Presence or `command-per-dot`",
                    own - kept
                ),
                None => "raise Presence or `command-per-dot`, or give it another commander".into(),
            };
            let warning = Diagnostic::warning("commander", message, help).of(index);
            diagnostics.push(Diagnostic { split_after: kept.map(|it| it as u32), ..warning });
            return None;
        }
        Some(commander)
    }

    fn diagnose(&self, entry: &Entry<Sheet>, profile: &Profile) -> Vec<Diagnostic> {
        let (name, sheet, mut diagnostics) = (&entry.name, &entry.sheet, Vec::new());
        if profile.is_mob && entry.size.is_some_and(|size| size > 1) {
            let help = "use `count` in place of `mob` for several large creatures";
            diagnostics.push(Diagnostic::error(
                "size",
                "each figure of a mob covers one square",
                help,
            ));
        }
        for (key, given) in
            [("frontage", sheet.frontage.is_some()), ("commander", sheet.commander.is_some())]
        {
            if given && !profile.is_mob {
                let message = format!("{name} is not a mob, so `{key}` does nothing in a fight");
                diagnostics.push(Diagnostic::warning(
                    key,
                    message,
                    "add `mob = 5`, or leave the key out",
                ));
            }
        }
        if profile.encumbrance > 0 && self.kinds[profile.troops.start].speed == 0 {
            let message = format!("{name} carries too much to move");
            diagnostics.push(Diagnostic::warning("items", message, "lighten the load"));
        }
        let floor = self.terms.rules.defense_floor;
        if self.kinds[profile.troops.clone()].iter().any(|kind| kind.defense.max(floor) == 0) {
            let message = format!("no attack can hurt {name}, whose Defense is 0");
            diagnostics.push(Diagnostic::warning(
                "defense",
                message,
                "`defense-floor = 1` under [rules] mends that",
            ));
        }
        for item in &sheet.items {
            diagnostics.extend(item.usage.diagnose("items", &item.label, item.is_consumable()));
            if item.usage.area.is_some() && !item.is_consumable() {
                let message = format!("{} has an area, and does nothing in it", item.label.name);
                let help = "give it an effect with `when = \"lands\"`, or remove `area`";
                diagnostics.push(Diagnostic::warning("items", message, help));
            }
        }
        for power in &sheet.powers {
            let title = &power.label.name;
            if power.effect == PowerEffect::Raise && power.raises.is_none() {
                let help = "give it `raises = \"dark-servant\"`";
                diagnostics.push(Diagnostic::error(
                    "powers",
                    format!("{title} does not say what it raises"),
                    help,
                ));
            }
            diagnostics.extend(power.usage.diagnose(
                "powers",
                &power.label,
                power.effect == PowerEffect::Apply,
            ));
            let is_aimless = matches!(
                power.effect,
                PowerEffect::Control
                    | PowerEffect::Raise
                    | PowerEffect::SpreadTerror
                    | PowerEffect::None
            );
            if is_aimless && power.usage.area.is_some() {
                diagnostics.push(Diagnostic::error(
                    "powers",
                    format!("{title} cannot have an area"),
                    "remove `area`",
                ));
            }
            let held = |needed: &&String| {
                sheet.powers.iter().any(|it| slug(&it.label.name) == slug(needed))
            };
            if let Some(needed) = power.requires.as_ref().filter(|needed| !held(needed)) {
                diagnostics.push(Diagnostic::warning(
                    "powers",
                    format!("{title} needs {needed}"),
                    "add that power too",
                ));
            }
        }
        diagnostics
    }

    pub(super) fn no_grips(&self) -> Vec<Option<Grip>> {
        vec![None; if self.has_grapplers { self.profiles.len() } else { 0 }]
    }

    pub(super) fn most_figures(&self, id: FighterId) -> usize {
        let profile = self.profile(id);
        match profile.room {
            Some(ReservedFor::Servants(_)) => MAX_SERVANTS as usize,
            Some(ReservedFor::Stray) => 1,
            None => self.kinds[profile.troops.clone()].iter().map(|it| it.figures as usize).sum(),
        }
    }

    #[inline]
    pub(super) fn profile(&self, id: FighterId) -> &Profile {
        &self.profiles[id.index()]
    }

    #[inline]
    pub(super) const fn core(&self) -> Core {
        self.terms.rules.core
    }

    pub(super) fn power(&self, id: FighterId, nth: u8) -> &Power {
        &self.profile(id).powers[usize::from(nth)]
    }

    /// Whether anyone in the encounter has a power with this effect.
    #[inline]
    pub(super) const fn has(&self, effect: PowerEffect) -> bool {
        self.power_effects & (1 << effect as u16) != 0
    }

    pub(super) fn reserved(&self, room: ReservedFor) -> impl Iterator<Item = FighterId> {
        let all = self.profiles.iter().enumerate();
        all.filter(move |(_, it)| it.room == Some(room)).map(|(index, _)| FighterId::at(index))
    }
}
