//! Nothing that players see or can do depends on a secret.

use fracas_engine::FighterId;
use fracas_engine::fight::{Audience, Change, Command};
use fracas_engine::view::Prompt;
use fracas_games::{AnyFight, Ruleset};
use serde_json::{Value, json};

use crate::commands::{random_change, random_command, start};
use crate::encounters::Size;
use crate::random::Random;
use crate::{each_encounter, encounters};

/// With the odds of `command`, if it is a choice.
fn seen(fight: &AnyFight, command: &Command) -> Value {
    let log: Vec<_> = fight.log(Audience::Players).collect();
    let odds = if let Command::Choose { offer, square } = command {
        fight.odds(offer, *square)
    } else {
        None
    };
    json!([fight.view(Audience::Players), log, fight.offers(), odds, fight.suggestion()])
}

/// It brings in someone hidden, or changes one of those without revealing it.
fn secret_change(fight: &AnyFight, secrets: &[FighterId], random: &mut Random) -> Change {
    let keeps_secret = |change: &Change| {
        let change = json!(change);
        let is_quiet =
            ["edit", "place", "remove", "reorder"].iter().any(|it| change["change"] == *it);
        let is_about = |id: &FighterId| change["fighter"] == id.0 || change["order"][0] == id.0;
        let comes_out = ["standing", "unaware"].iter().any(|it| change["state"]["status"] == *it);
        let reveals = comes_out || change["sheet"]["hidden"] == false;
        is_quiet && secrets.iter().any(is_about) && !reveals
    };
    (0..20).map(|_| random_change(fight, random)).find(keeps_secret).unwrap_or_else(|| {
        let mut fighters = encounters::reinforcements(fight.encounter().game(), random);
        fighters.iter_mut().for_each(|fighter| fighter["hidden"] = json!(true));
        Change::Add { fighters }
    })
}

pub(crate) fn a_fight_looks_the_same_to_players_with_secrets_as_without<G: Ruleset>() {
    each_encounter::<G>(25, Size::Fight, |encounter, random| {
        let mut plain = start(encounter, random);
        let (mut secret, mut secrets) = (plain.clone(), Vec::new());
        for _ in 0..40 {
            let Some(command) = random_command(&plain, random) else { break };
            if random.chance(25) {
                let change = secret_change(&secret, &secrets, random);
                let (next, adds) = (
                    secret.encounter().roster().members().len(),
                    matches!(change, Change::Add { .. }),
                );
                if secret.apply(Command::Gm(change)).is_ok() && adds {
                    secrets.push(FighterId::at(next));
                }
            }
            assert_eq!(seen(&secret, &command), seen(&plain, &command));
            for fight in [&mut plain, &mut secret] {
                fight.apply(command.clone()).unwrap();
            }
            // `hidden`: while anyone is, only the GM ends a fight.
            if matches!(plain.prompt(), Prompt::Over { .. }) {
                break;
            }
        }
    });
}
