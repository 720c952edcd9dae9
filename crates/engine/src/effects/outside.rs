//! What effects do to a sheet, between fights.

use super::Does;
use crate::setup::{Entry, Fades, HasEffects, Number, Tests, Whom};
use crate::spelling::slug;

impl<S: HasEffects> Entry<S> {
    /// `modifier`, for one with so much `life`. There is no attack, map or other party to test.
    pub fn modifier(&self, number: Number, life: u32) -> i32 {
        let has =
            |name: &String| self.conditions.iter().any(|it| slug(&it.label.name) == slug(name));
        let hold = |tests: &Tests| {
            let Tests {
                life_at_most,
                has: condition,
                other_has,
                tag,
                melee,
                ally_adjacent,
                on_map,
            } = tests;
            life_at_most.is_none_or(|most| life <= most)
                && condition.as_ref().is_none_or(has)
                && (other_has, tag, melee) == (&None, &None, &None)
                && ![ally_adjacent, on_map].contains(&&Some(true))
        };
        let held = self.held(&[]);
        let of_traits = held.iter().filter(|it| it.is_held).map(|it| (it.effects, 1));
        let all = of_traits.chain(self.conditions.iter().map(|it| (&it.effects[..], it.severity)));
        let amounts = all.flat_map(|(effects, severity)| {
            effects.iter().filter_map(move |effect| {
                let Does::Change(changed, by) = effect.does()? else { return None };
                let is_stopped = effect.unless != Tests::default() && hold(&effect.unless);
                let is_own = effect.on.unwrap_or_default() == Whom::Holder;
                (changed == number && is_own && hold(&effect.only_if) && !is_stopped)
                    .then(|| by.of(severity, 0))
            })
        });
        amounts.sum()
    }

    /// `condition`: a night's rest. It gives the names of those that end.
    pub fn rest(&mut self) -> Vec<String> {
        for condition in &mut self.conditions {
            match condition.fades {
                Fades::TurnEnd | Fades::Fight => condition.severity = 0,
                Fades::Rest => condition.severity -= 1,
                Fades::Never => {}
            }
        }
        self.conditions.extract_if(.., |it| it.severity == 0).map(|it| it.label.name).collect()
    }
}
