//! An Acid Age state with named fields: as it is stored, and as the GM edits it.

use fracas_engine::carry::{Named, counterpart};
use fracas_engine::{
    Control, EffectRules, Entry, FighterId, PlaysScenarios, Save, Status, is_default,
};
use serde::{Deserialize, Serialize};

use super::kit::BARE_HANDS;
use super::saved_kit::SavedKit;
use super::sheet::{Kind, Mob, ReservedFor, Sheet};
use super::state::{FighterState, Grip, Mind, Spent};
use super::{AcidAge, State};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SavedFighter {
    /// For a mob, its first figure's.
    health: u16,
    /// These three have a number for each kind of a mob.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    runaways: Vec<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    wounds: Vec<u16>,
    willpower: u8,
    in_hand: u8,
    terror: u8,
    terror_of: FighterId,
    shaken: bool,
    defending: Option<FighterId>,
    /// These three are conditions, under the keys that saves and the GM's edits have for them.
    reckless: bool,
    toppled: bool,
    inspired: u8,
    mind: Mind,
    hurt_this_round: bool,
    killed_this_round: u32,
    raised_this_round: u8,
    corpses: u32,
    /// The targets that it has paid to control.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    paid_for: Vec<FighterId>,
    /// For a stray, the mob that it left and which of that mob's kinds it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    strayed_from: Option<(FighterId, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grip: Option<Grip>,
    #[serde(flatten)]
    kit: SavedKit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedShared {
    turn: Spent,
    #[serde(skip_serializing_if = "is_default")]
    ambush: bool,
}

impl Save for AcidAge {
    type SavedFighter = SavedFighter;
    type SavedShared = SavedShared;

    const CONTROLS: &[(&str, Control)] = &[
        ("figures", Control::Counts { list: "mob" }),
        ("runaways", Control::Counts { list: "mob" }),
        ("wounds", Control::Counts { list: "mob" }),
        ("in-hand", Control::Entry { list: "weapons" }),
        ("terror-of", Control::Fighter { optional: false }),
        ("defending", Control::Fighter { optional: true }),
        ("mind", Control::OneOf { choices: &["own", "rampaging"] }),
        ("paid-for", Control::Internal),
        ("strayed-from", Control::Internal),
        ("grip", Control::Internal),
        ("worn", Control::Counts { list: "weapons" }),
        ("items", Control::Counts { list: "items" }),
        ("items-worn", Control::Counts { list: "items" }),
        ("shot", Control::Counts { list: "items" }),
        ("found", Control::Internal),
    ];

    fn save(&self, state: &State, id: FighterId) -> SavedFighter {
        let (own, profile) = (&state[id], self.profile(id));
        let kinds = self.troops(state, id).iter().filter(|_| profile.is_mob);
        let front = state.shared.troops[self.front(state, id)];
        let paid =
            |start: usize| state.ids().filter(move |it| state.shared.paid[start + it.index()]);
        let home = self.mob_left_by(state, id);
        SavedFighter {
            health: if own.status.has_fallen() {
                0
            } else {
                self.kind(&front).health - front.wounds
            },
            figures: kinds.clone().map(|troop| troop.alive).collect(),
            runaways: kinds.clone().map(|troop| troop.fled).collect(),
            wounds: kinds.map(|troop| troop.wounds).collect(),
            willpower: own.willpower,
            in_hand: own.in_hand,
            terror: own.terror,
            terror_of: own.terror_of,
            shaken: own.shaken,
            defending: own.guarding,
            reckless: self.severity(state, id, self.reckless()) > 0,
            toppled: self.severity(state, id, self.toppled()) > 0,
            inspired: self.severity(state, id, self.inspired()),
            mind: own.mind,
            hurt_this_round: own.straining,
            killed_this_round: own.killed,
            raised_this_round: own.fresh,
            corpses: own.corpses,
            paid_for: profile.paid.into_iter().flat_map(paid).collect(),
            strayed_from: (home != id)
                .then(|| (home, usize::from(front.kind) - self.profile(home).troops.start)),
            grip: state.shared.grips.get(id.index()).copied().flatten(),
            kit: self.save_kit(state, id),
        }
    }

    fn save_shared(&self, state: &State) -> SavedShared {
        SavedShared { turn: state.shared.spent, ambush: state.shared.is_ambush }
    }

    fn same_share(&self, before: &State, after: &State, id: FighterId) -> bool {
        self.profile(id).paid.is_none()
            && self.kit(id).is_none()
            && before.shared.grips == after.shared.grips
            && self.troops(before, id) == self.troops(after, id)
    }

    fn has_life(saved: &SavedFighter) -> bool {
        if saved.figures.is_empty() {
            saved.health > 0
        } else {
            saved.figures.iter().any(|&it| it > 0)
        }
    }

    fn fallen_status(&self, id: FighterId) -> Status {
        self.profile(id).fallen
    }

    fn restore(&self, state: &mut State, id: FighterId, saved: SavedFighter) {
        let (profile, status) = (self.profile(id), state[id].status);
        if let (Some(ReservedFor::Stray), Some((mob, kind))) = (profile.room, saved.strayed_from)
            && let Some(kind) =
                self.profiles.get(mob.index()).and_then(|it| it.troops.clone().nth(kind))
        {
            state.shared.troops[profile.troops.start].kind = kind as u16;
        }
        let present = status.is_present();
        let mut figures = 0;
        for (nth, troop) in state.shared.troops[profile.troops.clone()].iter_mut().enumerate() {
            let kind = &self.kinds[usize::from(troop.kind)];
            let most =
                if profile.room.is_some() { self.most_figures(id) as u32 } else { kind.figures };
            let alive = saved.figures.get(nth).map_or(most, |&alive| alive.min(most));
            let alive = alive.max(u32::from(nth == 0 && !Self::has_life(&saved)));
            // When the GM says that a mob has fled, those who stood are runaways too.
            let fleeing = saved.figures.get(nth).filter(|_| status == Status::Fled);
            let fled = saved.runaways.get(nth).into_iter().chain(fleeing);
            let fled = fled.fold(0, |all: u32, &figures| all.saturating_add(figures));
            troop.alive = if present { alive } else { 0 };
            troop.fled = if status == Status::Fled && !profile.is_mob {
                1
            } else {
                fled.min(most - troop.alive)
            };
            let first = figures == 0 && (troop.alive > 0 || !profile.is_mob);
            let wounds = match saved.wounds.get(nth) {
                _ if status.has_fallen() => 0,
                Some(&wounds) if !first => wounds,
                _ => kind.health.saturating_sub(saved.health),
            };
            troop.wounds = wounds.min(kind.health - 1);
            figures += troop.alive;
        }
        if present && figures == 0 {
            (state.shared.troops[profile.troops.start].alive, figures) = (1, 1);
        }
        let is_raised = matches!(profile.room, Some(ReservedFor::Servants(_)));
        let known = |other: &FighterId| state.has(*other);
        let own = FighterState {
            figures,
            killed: saved.killed_this_round.min(self.most_figures(id) as u32),
            corpses: saved.corpses.min(self.most_figures(id) as u32),
            fresh: saved.raised_this_round.min(if is_raised { figures.min(255) as u8 } else { 0 }),
            willpower: saved.willpower.min(100),
            in_hand: saved.in_hand,
            terror: saved.terror,
            terror_of: Some(saved.terror_of).filter(known).unwrap_or_default(),
            shaken: saved.shaken,
            guarding: saved.defending.filter(known),
            mind: match saved.mind {
                Mind::Controlled(by) if by == id || !known(&by) => Mind::Own,
                Mind::Controlled(_) | Mind::Rampaging if present => saved.mind,
                Mind::Controlled(_) | Mind::Rampaging | Mind::Own => Mind::Own,
            },
            straining: saved.hurt_this_round
                && present
                && matches!(saved.mind, Mind::Controlled(_)),
        };
        let grip = saved.grip.filter(|it| it.by != id && known(&it.by));
        state.shared.grips.get_mut(id.index()).into_iter().for_each(|it| *it = grip);
        state[id].own = own;
        self.restore_kit(state, id, &saved.kit);
        for (condition, has) in [(self.reckless(), saved.reckless), (self.toppled(), saved.toppled)]
        {
            let severity = self.severity(state, id, condition);
            self.set_severity(state, id, condition, if has { severity.max(1) } else { 0 });
        }
        self.set_severity(state, id, self.inspired(), saved.inspired);
        if let Some(start) = profile.paid {
            for target in state.ids() {
                state.shared.paid[start + target.index()] = saved.paid_for.contains(&target);
            }
        }
    }

    fn restore_shared(&self, state: &mut State, saved: SavedShared) {
        (state.shared.spent, state.shared.is_ambush) = (saved.turn, saved.ambush);
        for id in state.ids() {
            if !state[id].status.is_present() {
                super::turn::Step { game: self, state, driver: &mut fracas_engine::Silent }
                    .release(id);
            }
        }
    }

    fn survivor(
        &self,
        state: &State,
        id: FighterId,
        entries: &[Entry<Sheet>],
        won: bool,
    ) -> Option<(Entry<Sheet>, Option<FighterId>)> {
        let (profile, own, first) = (self.profile(id), &state[id], self.first(state, id));
        let mut entry = entries[id.index()].clone();
        match profile.room {
            Some(ReservedFor::Servants(_)) => return None,
            Some(ReservedFor::Stray) => {
                entry.name.clone_from(&first.name);
                entry.sheet = Sheet { block: first.block.clone(), ..Sheet::default() };
            }
            None => {}
        }
        let (sheet, troops) = (&mut entry.sheet, self.troops(state, id));
        sheet.willpower_spent = first.willpower.saturating_sub(own.willpower);
        sheet.wounds = match own.status.has_fallen() {
            // `fallen`
            true => {
                let rises = won && own.status == Status::Down && self.may_rise(state, id);
                first.health - u16::from(rises)
            }
            false => state.shared.troops[self.front(state, id)].wounds,
        };
        // Runaways come back once the fight is over.
        let mut left = troops.iter().map(|troop| troop.alive + troop.fled);
        match &mut sheet.mob {
            Some(Mob::Figures(figures)) => *figures = left.sum(),
            Some(Mob::Kinds(kinds)) => kinds.retain_mut(|kind| {
                kind.figures = left.next().unwrap_or(0);
                kind.figures > 0
            }),
            None => {}
        }
        if profile.is_mob && own.figures == 0 {
            sheet.wounds = 0;
        }
        self.write_back_kit(state, id, sheet);
        let controller = if let Mind::Controlled(by) = own.mind { Some(by) } else { None };
        Some((entry, controller.or(profile.commander)))
    }

    fn settle_things(&self, state: &State, id: FighterId, sheet: &mut Sheet, won: bool) {
        self.write_back_found(state, id, sheet, won);
    }

    fn carry_over(sheet: &mut Sheet, before: &Sheet, after: &Sheet) {
        sheet.carry_over(before, after);
    }

    fn refit(saved: &mut SavedFighter, listed: &Sheet, sheet: &mut Sheet) {
        let first = sheet.first_block();
        saved.health = first.full_health().saturating_sub(sheet.wounds);
        saved.willpower = first.full_willpower().saturating_sub(sheet.willpower_spent);
        let [held, holds] = [listed.first_block(), first].map(|it| it.weapons.unwrap_or_default());
        let in_hand = counterpart(&held, saved.in_hand.into(), &holds, Named::name);
        if saved.in_hand != BARE_HANDS {
            saved.in_hand = in_hand.unwrap_or(0) as u8;
        }
        saved.kit.refit(listed, sheet);
        saved.refit_mob(listed, sheet);
    }
}

impl SavedFighter {
    /// An entry counts a mob's dead, which a sheet does not, so they are added to `sheet`.
    fn refit_mob(&mut self, listed: &Sheet, sheet: &mut Sheet) {
        let Some(mob) = &mut sheet.mob else {
            (self.figures, self.runaways, self.wounds) = Default::default();
            return;
        };
        if mob.figures() == 0 {
            sheet.mob.clone_from(&listed.mob);
            self.figures.fill(0);
            self.runaways.fill(0);
            return;
        }
        let (old, mut kinds) =
            (listed.mob.as_ref().map(Mob::kinds).unwrap_or_default(), mob.kinds());
        let Self { figures, runaways, wounds, .. } = self.clone();
        (self.figures, self.runaways, self.wounds) = Default::default();
        for nth in 0..kinds.len() {
            let was = counterpart(&kinds, nth, &old, Kind::name);
            let [alive, fled] =
                [&figures, &runaways].map(|it| was.and_then(|at| it.get(at)).copied().unwrap_or(0));
            let living = kinds[nth].figures;
            self.figures.push(living.saturating_sub(fled));
            self.runaways.push(living.min(fled));
            self.wounds.push(was.and_then(|at| wounds.get(at)).copied().unwrap_or(0));
            kinds[nth].figures += was.map_or(0, |at| old[at].figures.saturating_sub(alive + fled));
        }
        *mob = match mob {
            Mob::Figures(_) => Mob::Figures(kinds[0].figures),
            Mob::Kinds(_) => Mob::Kinds(kinds),
        };
    }
}
