//! `acid.item-dice` and `acid.wear`, outside a fight.

use fracas_engine::words::possessive;
use fracas_engine::{Entry, Label};

use crate::acid_age::Sheet;
use crate::acid_age::things::{Bonus, Task, Thing, ThingSwitches};
use crate::character_rules::{ItemDice, Thrown};

/// One of a sheet's weapons or items.
#[derive(Clone, Copy)]
pub(in crate::acid_age) struct Tool<'a> {
    /// Among its weapons and then its items.
    nth: usize,
    label: &'a Label,
    thing: &'a Thing,
    pub(in crate::acid_age) bonus: Bonus,
}

impl Sheet {
    /// A mob's weapons do not wear.
    pub(super) fn weapon_switches(&self) -> ThingSwitches {
        ThingSwitches { wear: self.switches.wear && self.mob.is_none(), ..self.switches }
    }

    pub(in crate::acid_age) fn tools(&self) -> impl Iterator<Item = Tool<'_>> {
        let weapons = self.block.weapons.iter().flatten();
        let weapons = weapons.map(|it| (&it.label, &it.thing, it.bonus(self.weapon_switches()), 1));
        let items = self
            .items
            .iter()
            .map(|it| (&it.label, &it.thing, it.bonus(self.switches), it.quantity));
        weapons.chain(items).enumerate().filter_map(|(nth, (label, thing, bonus, quantity))| {
            (quantity > 0).then_some(Tool { nth, label, thing, bonus })
        })
    }

    /// The best of those that suit any of these tasks and are not broken.
    pub(in crate::acid_age) fn tool(&self, tasks: &[Task]) -> Option<Tool<'_>> {
        let suits = |it: &Tool| it.thing.suits.iter().any(|task| tasks.contains(task));
        let suiting = self.tools().filter(|it| suits(it) && !it.bonus.is_broken());
        suiting.max_by_key(|it| (it.bonus.dice(), it.bonus.full == 0, std::cmp::Reverse(it.nth)))
    }

    pub(super) fn item_dice(&self, tasks: &[Task]) -> Option<ItemDice> {
        let tool = self.tool(tasks).filter(|it| it.bonus.full > 0)?;
        Some(ItemDice { name: tool.name().to_owned(), dice: tool.bonus.pool(self.block.core) })
    }

    /// Makes whole each thing that is worn but not broken, and gives their names.
    pub(in crate::acid_age) fn mend(&mut self) -> Vec<String> {
        let worn = self.tools().filter(Tool::can_be_mended).map(|it| (it.nth, it.name().into()));
        let (places, names): (Vec<_>, _) = worn.unzip();
        places.into_iter().for_each(|nth| self.set_worn(nth, 0));
        names
    }

    fn set_worn(&mut self, nth: usize, worn: u8) {
        let weapons = self.block.weapons.iter_mut().flatten().map(|it| &mut it.thing);
        let mut things = weapons.chain(self.items.iter_mut().map(|it| &mut it.thing));
        things.nth(nth).into_iter().for_each(|thing| thing.worn = worn);
    }
}

impl<'a> Tool<'a> {
    pub(in crate::acid_age) fn name(&self) -> &'a str {
        &self.label.name
    }

    pub(in crate::acid_age) fn can_be_mended(&self) -> bool {
        self.bonus.worn > 0 && !self.bonus.is_broken()
    }
}

/// Wears the tool whose dice were in a roll, and says so.
pub(in crate::acid_age) fn wear(
    entry: &mut Entry<Sheet>,
    tasks: &[Task],
    thrown: &Thrown,
) -> Option<String> {
    let (tool, ones) = (entry.sheet.tool(tasks)?, thrown.item.as_ref()?.dice.ones()?);
    let bonus = Some(tool.bonus.after(ones)).filter(|&after| after != tool.bonus)?;
    let fate = match bonus.is_broken() {
        true => "breaks".to_owned(),
        false => format!("wears down to +{}", bonus.dice()),
    };
    let (nth, text) = (tool.nth, format!("{} {} {fate}.", possessive(&entry.name), tool.name()));
    entry.sheet.set_worn(nth, bonus.worn);
    Some(text)
}
