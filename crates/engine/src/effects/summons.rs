//! Keeping an id for everyone who could be summoned.

use fracas_grid::FighterId;

use super::compile::by_name;
use crate::diagnostic::Diagnostic;
use crate::setup::{Creature, Effect, Entry, HasEffects, MAX_FIGHTERS, Role, Setup, Summoned};
use crate::words::possessive;

/// Adds the entries that the setup lacks. Anyone may come to have a condition that summons.
pub(crate) fn reserve_summons<Terms, S: HasEffects>(
    setup: &mut Setup<Terms, S>,
) -> Result<(), Diagnostic> {
    // The summoned may bring more such conditions with them.
    loop {
        let conditions = by_name(setup.written_conditions());
        let of_conditions: Vec<_> = conditions
            .values()
            .flat_map(|it| &it.effects)
            .filter(|it| it.summon.is_some())
            .collect();
        let mut room = MAX_FIGHTERS
            .saturating_sub(setup.fighters.iter().filter(|it| !it.sheet.is_reserved()).count());
        let mut added = Vec::new();
        for (index, holder) in setup.fighters.iter().enumerate().filter(|it| !it.1.is_reserved()) {
            let (by, held) = (FighterId::at(index), holder.held(&setup.fighters));
            for (creature, most) in
                wanted(held.iter().flat_map(|it| it.effects).chain(of_conditions.iter().copied()))
            {
                let summoned = Some(Summoned { by, creature: creature.name.clone() });
                let kept = setup.fighters.iter().filter(|it| it.summoned == summoned).count();
                room = room.checked_sub(most.saturating_sub(kept)).ok_or_else(|| {
                    let message = format!("with all who could be summoned, there are more than {MAX_FIGHTERS} fighters");
                    Diagnostic::error("traits", message, "lower `most`").of(index)
                })?;
                added.extend((kept..most).map(|nth| {
                    let number = if most > 1 { format!(" {}", nth + 1) } else { String::new() };
                    let name = format!("{} {}{number}", possessive(&holder.name), creature.name);
                    let Creature {
                        description,
                        origin,
                        tactics,
                        size,
                        sheet,
                        traits,
                        conditions,
                        ..
                    } = creature.clone();
                    let (side, at, hidden, summoned) = (holder.side, None, false, summoned.clone());
                    let tactics = tactics.or(holder.tactics);
                    Entry {
                        name,
                        side,
                        description,
                        origin,
                        tactics,
                        at,
                        size,
                        hidden,
                        role: Role::default(),
                        sheet,
                        traits,
                        conditions,
                        summoned,
                    }
                }));
            }
        }
        if added.is_empty() {
            return Ok(());
        }
        setup.fighters.append(&mut added);
    }
}

/// How many of each creature some effects can summon.
fn wanted<'a, S>(effects: impl Iterator<Item = &'a Effect<S>>) -> Vec<(&'a Creature<S>, usize)> {
    let mut wanted: Vec<(&Creature<S>, usize)> = Vec::new();
    for (creature, most) in
        effects.filter_map(|it| Some((it.summon.as_deref()?, it.most.unwrap_or(1).into())))
    {
        match wanted.iter_mut().find(|it| it.0.name == creature.name) {
            Some(earlier) => earlier.1 += most,
            None => wanted.push((creature, most)),
        }
    }
    wanted
}
