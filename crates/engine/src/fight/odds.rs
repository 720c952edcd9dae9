//! An option's odds: every way that its action can end, in words.

use std::ops::ControlFlow;

use fracas_grid::FighterId;

use crate::cursor::each_end;
use crate::game::{Answer, Choice, Effect, EffectKind};
use crate::position::Position;
use crate::save::Playable;
use crate::view::{Clause, Odds, Outcome};
use crate::words::{counted, plural};

/// Past this many ways to end, a person would be kept waiting.
const MAX_ENDS: usize = 50_000;
const MAX_OUTCOMES: usize = 24;

pub(super) fn odds<G: Playable>(
    position: &Position<G>,
    who: FighterId,
    choice: Choice<G>,
) -> Option<Odds> {
    let Position { game, state, .. } = position;
    let answers = [&position.answers[..], &[Answer::Chose(choice)]].concat();
    let mut outcomes: Vec<Outcome> = Vec::new();
    let mut aims: Vec<(&str, f64)> = Vec::new();
    let (mut success, mut risk, mut damage, mut figures, mut ends) = (0.0, 0.0, 0.0, 0.0, 0);
    let is_mob = |id| game.headcount(state, id).standing > 1;
    let walked = each_end(&**game, state, &answers, |after, chance, effects| {
        let own = effects.iter().filter(|effect| effect.by == who);
        let hurts = |effect: &&Effect| effect.kind == EffectKind::Damage;
        let mut verbs: Vec<_> = own.clone().map(|effect| verb(effect, who)).collect();
        success += chance * f64::from(u8::from(!verbs.is_empty()));
        let kills =
            own.clone().filter(|effect| effect.kind == EffectKind::Fall && is_mob(effect.on));
        figures += chance * kills.map(|effect| f64::from(effect.amount)).sum::<f64>();
        damage += chance * own.filter(hurts).map(|effect| f64::from(effect.amount)).sum::<f64>();
        if effects.iter().filter(hurts).any(|effect| effect.on == who) {
            risk += chance;
            verbs.push("be hurt");
        }
        verbs.dedup();
        for verb in verbs {
            match aims.iter_mut().find(|aim| aim.0 == verb) {
                Some(aim) => aim.1 += chance,
                None => aims.push((verb, chance)),
            }
        }
        let parts = effects.iter().map(|it| phrase(it, &game.name(after, it.on), is_mob(it.on)));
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
    let clause = |&(verb, chance): &(&str, f64)| match verb {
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

const fn verb(effect: &Effect, who: FighterId) -> &'static str {
    match effect.kind {
        EffectKind::Damage => "hurt",
        EffectKind::Healing => "heal",
        EffectKind::Fall => "fell",
        EffectKind::Flight if effect.on.0 == who.0 => "get away",
        EffectKind::Flight => "rout",
        EffectKind::Feat { verb, .. } => verb,
    }
}

fn phrase(effect: &Effect, name: &str, is_mob: bool) -> String {
    let amount = effect.amount;
    match effect.kind {
        EffectKind::Damage => format!("{amount} damage to {name}"),
        EffectKind::Healing => format!("{amount} healed for {name}"),
        EffectKind::Fall if is_mob => format!("{} killed", counted(amount, "figure")),
        EffectKind::Fall => format!("{name} falls"),
        EffectKind::Flight if is_mob => format!("{} of {name} gone", counted(amount, "figure")),
        EffectKind::Flight => format!("{name} gets away"),
        EffectKind::Feat { outcome, .. } => {
            let outcome = if is_mob { plural(outcome) } else { outcome.to_owned() };
            let amount = if amount > 0 { format!(" ({amount})") } else { String::new() };
            format!("{name} {outcome}{amount}")
        }
    }
}
