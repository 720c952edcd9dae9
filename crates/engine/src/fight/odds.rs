//! An option's odds: every way that its action can end, in words.

use std::borrow::Cow;
use std::ops::ControlFlow;

use fracas_grid::FighterId;

use super::fog;
use crate::cursor::each_end;
use crate::effects::Effects;
use crate::game::{Answer, Choice, Impact, ImpactKind};
use crate::position::Position;
use crate::save::Playable;
use crate::setup::Side;
use crate::view::{Clause, Odds, Outcome};
use crate::words::{counted, plural};

/// Past this many ways to end, a person would be kept waiting.
const MAX_ENDS: usize = 50_000;
const MAX_OUTCOMES: usize = 24;
const HURT_AN_ALLY: &str = "hurt an ally";

pub(super) fn odds<G: Playable>(
    position: &Position<G>,
    who: FighterId,
    choice: Choice<G>,
) -> Option<Odds> {
    let mut position = Cow::Borrowed(position);
    if position.state.has_scenario() && position.state[who].side == Side::Heroes {
        fog::forget_the_unseen(position.to_mut());
    }
    let Position { game, state, .. } = &*position;
    let answers = [&position.answers[..], &[Answer::Chose(choice)]].concat();
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut aims: Vec<(String, f64)> = Vec::new();
    let (mut success, mut risk, mut damage, mut figures, mut ends) = (0.0, 0.0, 0.0, 0.0, 0);
    let is_mob = |id| game.headcount(state, id).standing > 1;
    let walked = each_end(&**game, state, &answers, |after, chance, impacts| {
        let impacts =
            Vec::from_iter(impacts.iter().copied().filter(|it| !state[it.on].status.is_secret()));
        let is_self_harm =
            |it: &Impact| it.on == who && matches!(it.kind, ImpactKind::Damage | ImpactKind::Fall);
        let own = impacts.iter().filter(|impact| impact.by == who && !is_self_harm(impact));
        let hurts = |impact: &&Impact| impact.kind == ImpactKind::Damage;
        let on_ally = |it: &Impact| !game.is_hostile(state, who, it.on);
        let mut verbs: Vec<_> =
            own.clone().map(|it| verb(it, who, on_ally(it), game.effects())).collect();
        success += chance * f64::from(u8::from(verbs.iter().any(|it| it != HURT_AN_ALLY)));
        let own = own.filter(|it| !on_ally(it));
        let kills =
            own.clone().filter(|impact| impact.kind == ImpactKind::Fall && is_mob(impact.on));
        figures += chance * kills.map(|impact| f64::from(impact.amount)).sum::<f64>();
        damage += chance * own.filter(hurts).map(|impact| f64::from(impact.amount)).sum::<f64>();
        if impacts.iter().filter(hurts).any(|impact| impact.on == who) {
            risk += chance;
            verbs.push("be hurt".to_owned());
        }
        for (_, verb) in verbs.iter().enumerate().filter(|(nth, it)| !verbs[..*nth].contains(it)) {
            match aims.iter_mut().find(|aim| aim.0 == *verb) {
                Some(aim) => aim.1 += chance,
                None => aims.push((verb.clone(), chance)),
            }
        }
        let parts = impacts
            .iter()
            .map(|it| phrase(it, &game.name(after, it.on), is_mob(it.on), game.effects()));
        let text = parts.collect::<Vec<_>>().join(", ");
        match outcomes.iter_mut().rfind(|outcome| outcome.text == text) {
            Some(outcome) => outcome.probability += chance,
            None => outcomes.push(Outcome { text, probability: chance }),
        }
        ends += 1;
        if ends > MAX_ENDS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    walked.continue_value()?;
    aims.sort_by(|a, b| (a.0 == "be hurt").cmp(&(b.0 == "be hurt")).then(b.1.total_cmp(&a.1)));
    // Where any wound is the last, "hurt" adds nothing to "fell".
    let fells = aims.iter().find(|aim| aim.0 == "fell" && figures == 0.0).map(|aim| aim.1);
    aims.retain(|aim| aim.0 != "hurt" || Some(aim.1) != fells);
    let clause = |&(ref verb, chance): &(String, f64)| match verb.as_str() {
        // Against a mob, nearly every attack is likely to fell somebody.
        "fell" if figures >= 0.05 => {
            Clause { chance: None, text: format!("fells {figures:.1} on average") }
        }
        _ => Clause { chance: Some(chance), text: format!("to {verb}") },
    };
    let mut clauses: Vec<_> = aims.iter().map(clause).collect();
    if clauses.is_empty() && ends > 1 {
        clauses.push(Clause { chance: None, text: "no effect".to_owned() });
    }
    let summary = clauses.iter().map(Clause::to_string).collect::<Vec<_>>().join(", ");
    // A plain defence achieves all that it can by keeping its chooser from harm.
    let success = if success == 0.0 && risk > 0.0 { 1.0 - risk } else { success };
    Some(Odds { success, risk, damage, summary, clauses, outcomes: shortlist(outcomes) })
}

/// The mildest first, with the least likely of too many lumped together.
fn shortlist(mut outcomes: Vec<Outcome>) -> Vec<Outcome> {
    outcomes.reverse();
    outcomes.sort_by_key(|outcome| !outcome.text.is_empty());
    if let Some(first) = outcomes.first_mut().filter(|first| first.text.is_empty()) {
        "Nothing comes of it".clone_into(&mut first.text);
    }
    let mut chances: Vec<_> = outcomes.iter().map(|outcome| outcome.probability).collect();
    chances.sort_by(|a, b| b.total_cmp(a));
    if let Some(&cut) = chances.get(MAX_OUTCOMES) {
        outcomes.retain(|outcome| outcome.probability > cut);
        let probability = chances.iter().filter(|&&chance| chance <= cut).sum();
        outcomes.push(Outcome { text: "Something else".to_owned(), probability });
    }
    outcomes
}

fn verb(impact: &Impact, who: FighterId, on_ally: bool, effects: &Effects) -> String {
    let verb = match impact.kind {
        ImpactKind::Damage | ImpactKind::Fall if on_ally => HURT_AN_ALLY,
        ImpactKind::Damage => "hurt",
        ImpactKind::Healing => "heal",
        ImpactKind::Fall => "fell",
        ImpactKind::Flight if impact.on == who => "get away",
        ImpactKind::Flight => "rout",
        ImpactKind::Inflicting(it) if impact.on == who => {
            &format!("be {}", effects.condition_name(it))
        }
        ImpactKind::Inflicting(it) => &format!("make {}", effects.condition_name(it)),
        ImpactKind::Curing(it) => &format!("end {}", effects.condition_name(it)),
        ImpactKind::Feat { verb, .. } => verb,
    };
    verb.to_owned()
}

fn phrase(impact: &Impact, name: &str, is_mob: bool, effects: &Effects) -> String {
    let (amount, is) = (impact.amount, if is_mob { "are" } else { "is" });
    match impact.kind {
        ImpactKind::Damage => format!("{amount} damage to {name}"),
        ImpactKind::Healing => format!("{amount} healed for {name}"),
        ImpactKind::Fall if is_mob => format!("{} killed", counted(amount, "figure")),
        ImpactKind::Fall => format!("{name} falls"),
        ImpactKind::Flight if is_mob => format!("{} of {name} gone", counted(amount, "figure")),
        ImpactKind::Flight => format!("{name} gets away"),
        ImpactKind::Inflicting(it) => {
            format!("{name} {is} {}", effects.with_severity(it, amount as u8))
        }
        ImpactKind::Curing(it) => format!("{name} {is} no longer {}", effects.condition_name(it)),
        ImpactKind::Feat { outcome, .. } => {
            let outcome = if is_mob { plural(outcome) } else { outcome.to_owned() };
            let amount = if amount > 0 { format!(" ({amount})") } else { String::new() };
            format!("{name} {outcome}{amount}")
        }
    }
}
