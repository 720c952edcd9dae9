//! Making a change to a sheet that has changed meanwhile.

use fracas_engine::MAX_QUANTITY;
use fracas_engine::carry::{self, Named};

use super::power::Power;
use super::sheet::{Block, Item, Kind, Mob, Sheet, Weapon};
use super::things::Thing;

impl Sheet {
    pub(super) fn carry_over(&mut self, before: &Self, after: &Self) {
        // Taken apart, so that a new key cannot be forgotten.
        let Self {
            block,
            mob,
            frontage,
            commander: _,
            powers,
            items,
            wounds,
            willpower_spent,
            points,
            room: _,
            switches: _,
        } = after;
        self.block.carry_over(&before.block, block);
        match (&mut self.mob, &before.mob, mob) {
            (Some(Mob::Figures(own)), Some(Mob::Figures(before)), Some(Mob::Figures(after))) => {
                carry::count(own, *before, *after, 0..=Kind::MOST);
            }
            (Some(Mob::Kinds(own)), Some(Mob::Kinds(before)), Some(Mob::Kinds(after))) => {
                carry::list(own, before, after);
            }
            (own, before, after) => carry::value(own, before, after),
        }
        carry::value(&mut self.frontage, &before.frontage, frontage);
        carry::list(&mut self.powers, &before.powers, powers);
        carry::list(&mut self.items, &before.items, items);
        carry::count(&mut self.points, before.points, *points, 0..=10_000);

        let first = self.first_block();
        // The wounds of a mob are on a figure that is still alive.
        let most = first.full_health() - u16::from(self.mob.is_some());
        carry::count(&mut self.wounds, before.wounds, *wounds, 0..=most);
        let (spent, most) = (&mut self.willpower_spent, first.full_willpower());
        carry::count(spent, before.willpower_spent, *willpower_spent, 0..=most);
    }

    /// The numbers of its first figure.
    pub(super) fn first_block(&self) -> Block {
        let kinds = self.mob.as_ref().map(Mob::kinds).unwrap_or_default();
        kinds.first().map_or_else(|| self.block.clone(), |kind| kind.block.within(&self.block))
    }
}

impl Mob {
    /// A mob of figures that are all alike has one kind, with no name.
    pub(super) fn kinds(&self) -> Vec<Kind> {
        match self {
            &Self::Figures(figures) => {
                vec![Kind { name: String::new(), figures, block: Block::default() }]
            }
            Self::Kinds(kinds) => kinds.clone(),
        }
    }
}

impl Block {
    fn carry_over(&mut self, before: &Self, after: &Self) {
        let all = [&*self, before, after];
        let (full_health, full_willpower) =
            (all.map(Self::full_health), all.map(Self::full_willpower));
        let &Self {
            fierce,
            dark,
            primal,
            presence,
            speed,
            health,
            willpower,
            defense,
            morale,
            nature,
            fearless,
            dreadful,
            ref weapons,
            core: _,
        } = after;
        for (own, stated) in [
            (&mut self.fierce, [before.fierce, fierce]),
            (&mut self.dark, [before.dark, dark]),
            (&mut self.primal, [before.primal, primal]),
            (&mut self.presence, [before.presence, presence]),
        ] {
            let dots = [*own, stated[0], stated[1]].map(Option::unwrap_or_default);
            carry::stated_count(own, stated, dots, 0..=5);
        }
        carry::stated_count(&mut self.health, [before.health, health], full_health, 1..=10_000);
        let stated = [before.willpower, willpower];
        carry::stated_count(&mut self.willpower, stated, full_willpower, 0..=100);
        carry::value(&mut self.speed, &before.speed, &speed);
        carry::value(&mut self.defense, &before.defense, &defense);
        carry::value(&mut self.morale, &before.morale, &morale);
        carry::value(&mut self.nature, &before.nature, &nature);
        carry::value(&mut self.fearless, &before.fearless, &fearless);
        carry::value(&mut self.dreadful, &before.dreadful, &dreadful);
        if self.weapons == before.weapons {
            self.weapons.clone_from(weapons);
        } else if before.weapons != *weapons {
            let [before, after] = [&before.weapons, weapons].map(|it| it.as_deref().unwrap_or(&[]));
            carry::list(self.weapons.get_or_insert_default(), before, after);
        }
    }
}

impl Named for Item {
    const MOST: u32 = MAX_QUANTITY as u32;

    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }

    fn count(&self) -> u32 {
        self.quantity.into()
    }

    fn set_count(&mut self, count: u32) {
        self.quantity = count as u16;
    }

    fn carry_over(&mut self, before: &Self, after: &Self) {
        carry_worn(self, [before, after], |it| (&mut it.thing, it.dice));
    }
}

impl Named for Weapon {
    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }

    fn carry_over(&mut self, before: &Self, after: &Self) {
        carry_worn(self, [before, after], |it| (&mut it.thing, it.dice));
    }
}

/// Wear adds up, as far as breaking, whatever else has changed. `thing` gives an entry's, with its dice.
fn carry_worn<T: Clone + PartialEq>(
    own: &mut T,
    change: [&T; 2],
    thing: impl Fn(&mut T) -> (&mut Thing, u8),
) {
    let [mut before, mut after] = change.map(T::clone);
    let [mut worn, was, is] =
        [&mut *own, &mut before, &mut after].map(|it| std::mem::take(&mut thing(it).0.worn));
    carry::value(own, &before, &after);
    let (thing, dice) = thing(own);
    carry::count(&mut worn, was, is, 0..=dice + 1);
    thing.worn = worn;
}

impl Named for Power {
    const UNIQUE: bool = true;

    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }
}

impl Named for Kind {
    const MOST: u32 = 1_000_000;

    fn name(&self) -> &str {
        &self.name
    }

    fn set_name(&mut self, name: String) {
        self.name = name;
    }

    fn count(&self) -> u32 {
        self.figures
    }

    fn set_count(&mut self, count: u32) {
        self.figures = count;
    }

    fn carry_over(&mut self, before: &Self, after: &Self) {
        self.block.carry_over(&before.block, &after.block);
    }
}
