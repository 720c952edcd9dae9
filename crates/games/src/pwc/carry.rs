//! Making a change to a sheet that has changed meanwhile.

use fracas_engine::MAX_QUANTITY;
use fracas_engine::carry::{self, Named};

use super::sheet::{Item, Sheet, Spell, Weapon};

impl Sheet {
    pub(super) fn carry_over(&mut self, before: &Self, after: &Self) {
        let hearts = [&*self, before, after].map(Self::full_hearts);
        // Taken apart, so that a new key cannot be forgotten.
        let Self {
            ancestry,
            power,
            wisdom,
            courage,
            hearts: _,
            wounds,
            speed,
            weapons,
            items,
            spells,
            success: _,
        } = after;
        carry::value(&mut self.ancestry, &before.ancestry, ancestry);
        carry::value(&mut self.power, &before.power, power);
        carry::value(&mut self.wisdom, &before.wisdom, wisdom);
        carry::value(&mut self.courage, &before.courage, courage);
        carry::value(&mut self.speed, &before.speed, speed);
        carry::stated_count(&mut self.hearts, [before.hearts, after.hearts], hearts, 1..=1000);
        let most = self.full_hearts();
        carry::count(&mut self.wounds, before.wounds, *wounds, 0..=most);
        carry::list(&mut self.weapons, &before.weapons, weapons);
        carry::list(&mut self.items, &before.items, items);
        carry::list(&mut self.spells, &before.spells, spells);
    }
}

impl Named for Weapon {
    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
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
}

impl Named for Spell {
    const UNIQUE: bool = true;

    fn name(&self) -> &str {
        &self.label.name
    }

    fn set_name(&mut self, name: String) {
        self.label.name = name;
    }

    fn carry_over(&mut self, before: &Self, after: &Self) {
        let [was, is] = [before, after].map(|spell| Self { spent: self.spent, ..spell.clone() });
        carry::value(self, &was, &is);
        carry::count(&mut self.spent, before.spent, after.spent, 0..=self.uses);
    }
}
