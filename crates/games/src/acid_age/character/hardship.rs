//! `acid.hardship` and `acid.down`: what hunger and a night's rest do to a sheet.

use fracas_engine::Entry;
use fracas_engine::effects::{Condition, MAX_SEVERITY};
use fracas_engine::spelling::slug;

use crate::acid_age::Sheet;

pub(in crate::acid_age) const EXHAUSTED: &str = "exhausted";
pub(in crate::acid_age) const STARVING: &str = "starving";

fn place(entry: &Entry<Sheet>, id: &str) -> Option<usize> {
    entry.conditions.iter().position(|it| slug(&it.label.name) == id)
}

pub(in crate::acid_age) fn starving(entry: &Entry<Sheet>) -> u8 {
    place(entry, STARVING).map_or(0, |at| entry.conditions[at].severity)
}

/// So far gone as to be down, whatever its wounds.
pub(in crate::acid_age) fn is_starved(entry @ Entry { sheet, .. }: &Entry<Sheet>) -> bool {
    sheet.mob.is_none() && u16::from(starving(entry)) >= sheet.block.full_health()
}

pub(in crate::acid_age) fn is_down(entry @ Entry { sheet, .. }: &Entry<Sheet>) -> bool {
    is_starved(entry) || (sheet.mob.is_none() && sheet.wounds >= sheet.block.full_health())
}

/// Adds a point of a condition, and gives its severity.
pub(in crate::acid_age) fn worsen(entry: &mut Entry<Sheet>, condition: &Condition<Sheet>) -> u8 {
    let held = match place(entry, &slug(&condition.label.name)) {
        Some(at) => &mut entry.conditions[at],
        None => entry.conditions.push_mut(Condition { severity: 0, ..condition.clone() }),
    };
    held.severity = (held.severity + 1).min(MAX_SEVERITY);
    let severity = held.severity;
    if is_starved(entry) {
        entry.sheet.wounds = entry.sheet.block.full_health();
    }
    severity
}

/// A day's food. It gives what is left of Starving, if there was any.
pub(in crate::acid_age) fn feed(entry: &mut Entry<Sheet>) -> Option<u8> {
    let at = place(entry, STARVING)?;
    entry.conditions[at].severity -= 1;
    entry.conditions.retain(|it| it.severity > 0);
    Some(starving(entry))
}

pub(in crate::acid_age) fn rest(entry: &mut Entry<Sheet>) -> String {
    entry.sheet.willpower_spent = 0;
    if starving(entry) > 0 {
        return "rests, but is starving and regains no Health".to_owned();
    }
    entry.sheet.wounds = 0;
    "rests, and wakes with full Health and Willpower".to_owned()
}
