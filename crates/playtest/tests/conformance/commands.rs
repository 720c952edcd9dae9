//! Playing at random.

use fracas_engine::fight::{Audience, Change, Command, Dice};
use fracas_engine::scenario::TrapState;
use fracas_engine::view::Prompt;
use fracas_engine::{DoorState, FighterId};
use fracas_games::{AnyEncounter, AnyFight};
use serde_json::{Value, json};

use crate::random::Random;
use crate::{encounters, invariants};

const COMMANDS: usize = 60;

/// A legal command for the prompt, with no liking for any.
#[expect(clippy::wildcard_enum_match_arm, reason = "`Prompt` is non-exhaustive")]
pub(crate) fn random_command(fight: &AnyFight, random: &mut Random) -> Option<Command> {
    Some(match fight.prompt() {
        Prompt::Roll { faces, sides, most, .. } => match random.below(3) {
            0 => Command::Auto,
            1 => Command::Successes { successes: *most },
            _ => Command::Faces {
                faces: (0..*faces).map(|_| 1 + random.below((*sides).into())).collect(),
            },
        },
        Prompt::Turn { .. } | Prompt::Answer { .. } | Prompt::Exploring => {
            let explorers = fight
                .view(Audience::Gm)
                .order
                .into_iter()
                .filter(|&id| !fight.explorers_offers(id).is_empty());
            let explorers: Vec<_> = explorers.collect();
            let explorer =
                (!explorers.is_empty() && random.chance(70)).then(|| *random.one_of(&explorers));
            let mut offers = explorer.map_or_else(|| fight.offers(), |id| fight.preview(id));
            offers.retain(|offer| offer.refused.is_none());
            assert!(!offers.is_empty(), "someone is asked, and has no option");
            // By action first, or the many ways to do one thing would crowd out the rest.
            let action = random.one_of(&offers).action.clone();
            offers.retain(|offer| offer.action == action);
            let offer = random.one_of(&offers);
            let square = (!offer.squares.is_empty()).then(|| *random.one_of(&offer.squares));
            let idles = ["Flee", "Leave", "Improvise", "End turn"].contains(&action.as_str());
            match (random.below(20), explorer) {
                (0, _) => Command::Skip,
                (1..6, _) => Command::Auto,
                (6..18, _) if idles => Command::Auto,
                (_, Some(fighter)) => Command::Explore { fighter, offer: offer.id.clone(), square },
                (_, None) => Command::Choose { offer: offer.id.clone(), square },
            }
        }
        _ => return None,
    })
}

/// A GM's change, which may well be refused.
pub(crate) fn random_change(fight: &AnyFight, random: &mut Random) -> Change {
    let members = fight.encounter().roster().members().len() as u32;
    let fighter = FighterId(random.below(members + 1) as u16);
    let square = [random.below(12) as u8, random.below(10) as u8].into();
    let game = fight.encounter().game();
    let keys = |value: Value| value.as_object().unwrap().clone();
    match random.below(16) {
        0 => Change::Remove { fighter },
        1 => Change::Hide { fighter },
        2 => Change::Reveal { fighter },
        3 => Change::GiveTurn { fighter },
        4 => Change::Reorder { order: vec![fighter] },
        5 => Change::Place { fighter, square, from: None },
        6 => Change::Add { fighters: encounters::reinforcements(game, random) },
        7 => Change::Terms {
            keys: keys(json!({ "map": random.chance(80).then(|| encounters::map(random)) })),
        },
        8 => {
            let mut sheet = keys(encounters::reinforcements(game, random).remove(0));
            sheet.retain(|_, _| random.chance(50));
            Change::Edit { fighter, sheet, state: Default::default() }
        }
        9 => Change::GoOn,
        13 => {
            let state = *random.one_of(&[
                None,
                Some(DoorState::Open),
                Some(DoorState::Closed),
                Some(DoorState::Locked),
            ]);
            Change::Door { door: random.below(2) as usize, state, secret: Some(random.chance(30)) }
        }
        14 => {
            let state = *random.one_of(&[TrapState::Hidden, TrapState::Found, TrapState::Sprung]);
            Change::Trap { trap: random.below(2) as usize, state }
        }
        15 => Change::Fog { squares: vec![square], known: random.chance(50) },
        10 => {
            let condition =
                json!(random.one_of(&["Itchy", "Bold", "Sleepy", "Stunned", "Toppled", "Wet"]));
            Change::Condition { fighter, condition, severity: random.below(4) as u8 }
        }
        _ => {
            let mut state = fight.state_of(fighter).unwrap_or_default();
            state.retain(|_, _| random.chance(25));
            state.iter_mut().for_each(|(key, value)| *value = scrambled(key, value, random));
            Change::Edit { fighter, sheet: Default::default(), state }
        }
    }
}

fn scrambled(key: &str, value: &Value, random: &mut Random) -> Value {
    match (key, value) {
        ("status", _) => {
            json!(random.one_of(&[
                "standing", "down", "dead", "fled", "hidden", "absent", "unaware", "awaited"
            ]))
        }
        ("side", _) => json!(random.one_of(&["heroes", "foes"])),
        ("mind", _) => {
            random.one_of(&[json!("own"), json!("rampaging"), json!({ "controlled": 0 })]).clone()
        }
        (_, Value::Bool(_)) => json!(random.chance(50)),
        (_, Value::Number(_)) => json!(random.one_of(&[0, 1, 2, 3, 9, 255])),
        (_, Value::Array(items)) => items.iter().map(|item| scrambled("", item, random)).collect(),
        _ => value.clone(),
    }
}

/// Plays at random, showing `check` the fight before each command and the command.
pub(crate) fn wander(
    fight: &mut AnyFight,
    random: &mut Random,
    with_gm: bool,
    mut check: impl FnMut(&AnyFight, &Command),
) {
    for _ in 0..COMMANDS {
        let change =
            (with_gm && random.chance(15)).then(|| Command::Gm(random_change(fight, random)));
        let Some(command) = change.or_else(|| random_command(fight, random)) else { break };
        check(fight, &command);
        let before = fight.view(Audience::Gm);
        match (fight.apply(command.clone()).map(drop), command) {
            (Ok(()), _) => invariants::hold(fight),
            (Err(_), Command::Gm(_)) => assert_eq!(fight.view(Audience::Gm), before),
            (Err(refused), command) => panic!("{command:?} was refused: {refused}"),
        }
    }
}

pub(crate) fn start(encounter: AnyEncounter, random: &mut Random) -> AnyFight {
    let dice = if random.chance(30) { Dice::ByHand } else { Dice::Rolled };
    AnyFight::start(encounter, random.below(1000).into(), dice)
}
