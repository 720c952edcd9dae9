//! Whether more is ever worse: what surprise, an ally, a heart or a power does for a side.

use fracas_engine::Side;
use fracas_files::Draft;
use fracas_games::GameId;
use fracas_testing::{Advantage, random_fights, score, start};
use serde_json::Value;

use crate::{RANDOM_FIGHTS, is_close, on_all_cores};

/// The points that an advantage may cost, beyond the margin.
const ALLOWED: f64 = 0.03;

pub(crate) fn judge(game: GameId, fights: u64) {
    let examples = fracas_games::examples()
        .map(|it| (it.name.to_owned(), Draft::example(it.name).expect("built in")));
    let examples = examples.filter(|it| it.1.game() == game);
    let examples: Vec<_> = examples.map(|(name, draft)| (name, draft.to_json())).collect();
    report(&format!("{game}, examples"), game, &examples, fights);

    let random = |fights: &mut dyn Iterator<Item = Value>| -> Vec<_> {
        (1..=RANDOM_FIGHTS).zip(fights).map(|(nth, it)| (format!("fight {nth}"), it)).collect()
    };
    report(&format!("{game}, random"), game, &random(&mut random_fights(game)), fights);
    let close = random(&mut random_fights(game).filter(is_close));
    report(&format!("{game}, random and close"), game, &close, fights);
}

fn report(title: &str, game: GameId, encounters: &[(String, Value)], fights: u64) {
    let results = on_all_cores(encounters, |(name, encounter)| {
        let heroes = |it: &Value| Some(score(&start(it, "smart", "smart")?, fights, 1));
        let trials = Advantage::ALL.into_iter().flat_map(|it| Side::BOTH.map(|side| (it, side)));
        let usual = heroes(encounter);
        let costs = trials.filter_map(|(advantage, side)| {
            let [without, with] = advantage.pair(game, encounter, side)?;
            let (without, with) = (if without == *encounter { usual? } else { heroes(&without)? }, heroes(&with)?);
            let cost = (without.value - with.value) * if side == Side::Heroes { 1.0 } else { -1.0 };
            let (before, after) = (100.0 * without.value, 100.0 * with.value);
            let text = format!("{name}: {advantage:?} for the {side} takes the heroes from {before:.0}% to {after:.0}%");
            Some((cost - without.margin.hypot(with.margin), text))
        });
        costs.collect::<Vec<_>>()
    });
    let failing = results.iter().filter(|costs| costs.iter().any(|it| it.0 > ALLOWED)).count();
    let trials = results.iter().flatten().count();
    println!(
        "{title}: more is worse in {failing} of {} fights, over {trials} trials",
        results.len()
    );
    results.iter().flatten().filter(|it| it.0 > ALLOWED).for_each(|it| println!("  {}", it.1));
}
