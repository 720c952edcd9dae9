//! One suite that every game must pass. It plays random encounters at random, on random maps and
//! with random content, and holds the fight to what is true of any game.

mod encounters;
mod invariants;
mod luck;

use fracas_dice::Sampler;
use fracas_rules::engine::{Ask, Choice, Driver, Fray, Game, Moment, Pick, Roll, legal_choices};
use fracas_rules::fight::{Audience, Change, Command, Dice, Fight, Prompt};
use fracas_rules::{Ending, FighterId, GameId, Status, with_moment};
use serde_json::{Value, json};

use crate::luck::Luck;

const COMMANDS: usize = 60;

/// `FRACAS_SEEDS=5000` makes a longer search of it.
fn each_encounter(seeds: u64, mut check: impl FnMut(fracas_rules::Encounter, &mut Luck)) {
    let seeds = std::env::var("FRACAS_SEEDS").map_or(seeds, |it| it.parse().unwrap());
    for &game in GameId::ALL {
        for seed in 0..seeds {
            let mut luck = Luck::new(seed);
            let (draft, encounter) = encounters::random(game, &mut luck);
            let run = std::panic::AssertUnwindSafe(|| check(encounter, &mut luck));
            assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed}:\n{}", draft.to_toml());
        }
    }
}

/// A legal command for the prompt, with no liking for any.
fn random_command(fight: &Fight, luck: &mut Luck) -> Option<Command> {
    Some(match fight.prompt() {
        Prompt::Roll { faces, sides, most, .. } => match luck.below(3) {
            0 => Command::Auto,
            1 => Command::Successes { successes: *most },
            _ => Command::Faces {
                faces: (0..*faces).map(|_| 1 + luck.below((*sides).into())).collect(),
            },
        },
        Prompt::Turn { .. } | Prompt::Answer { .. } => {
            let mut offers = fight.offers();
            offers.retain(|offer| offer.refused.is_none());
            assert!(!offers.is_empty(), "someone is asked, and has no option");
            // By action first, or the many ways to do one thing would crowd out the rest.
            let action = luck.one_of(&offers).action.clone();
            offers.retain(|offer| offer.action == action);
            let offer = luck.one_of(&offers);
            let square = (!offer.squares.is_empty()).then(|| *luck.one_of(&offer.squares));
            let idles = ["Flee", "Leave", "Improvise", "End turn"].contains(&action.as_str());
            match luck.below(20) {
                0 => Command::Skip,
                1..6 => Command::Auto,
                6..18 if idles => Command::Auto,
                _ => Command::Choose { offer: offer.id.clone(), square },
            }
        }
        _ => return None,
    })
}

/// A GM's change, which may well be refused.
fn random_change(fight: &Fight, luck: &mut Luck) -> Change {
    let members = fight.encounter().roster().members().len() as u32;
    let fighter = FighterId(luck.below(members + 1) as u16);
    let square = [luck.below(12) as u8, luck.below(10) as u8].into();
    let game = fight.encounter().game();
    let keys = |value: Value| value.as_object().unwrap().clone();
    match luck.below(12) {
        0 => Change::Remove { fighter },
        1 => Change::Hide { fighter },
        2 => Change::Reveal { fighter },
        3 => Change::GiveTurn { fighter },
        4 => Change::Reorder { order: vec![fighter] },
        5 => Change::Place { fighter, square, from: None },
        6 => Change::Add { fighters: encounters::reinforcements(game, luck) },
        7 => Change::Terms {
            keys: keys(json!({ "map": luck.chance(80).then(|| encounters::map(luck)) })),
        },
        8 => {
            let mut sheet = keys(encounters::reinforcements(game, luck).remove(0));
            sheet.retain(|_, _| luck.chance(50));
            Change::Edit { fighter, sheet, state: Default::default() }
        }
        9 => Change::GoOn,
        _ => {
            let mut state = fight.state_of(fighter).unwrap_or_default();
            state.retain(|_, _| luck.chance(25));
            state.iter_mut().for_each(|(key, value)| *value = scrambled(key, value, luck));
            Change::Edit { fighter, sheet: Default::default(), state }
        }
    }
}

fn scrambled(key: &str, value: &Value, luck: &mut Luck) -> Value {
    match (key, value) {
        ("status", _) => {
            json!(luck.one_of(&["standing", "down", "dead", "fled", "hidden", "absent"]))
        }
        ("side", _) => json!(luck.one_of(&["heroes", "foes"])),
        ("mind", _) => {
            luck.one_of(&[json!("own"), json!("rampaging"), json!({ "controlled": 0 })]).clone()
        }
        (_, Value::Bool(_)) => json!(luck.chance(50)),
        (_, Value::Number(_)) => json!(luck.one_of(&[0, 1, 2, 3, 9, 255])),
        (_, Value::Array(items)) => items.iter().map(|item| scrambled("", item, luck)).collect(),
        _ => value.clone(),
    }
}

/// Plays at random, showing `check` the fight before each command and the command.
fn wander(
    fight: &mut Fight,
    luck: &mut Luck,
    with_gm: bool,
    mut check: impl FnMut(&Fight, &Command),
) {
    for _ in 0..COMMANDS {
        let change = (with_gm && luck.chance(15)).then(|| Command::Gm(random_change(fight, luck)));
        let Some(command) = change.or_else(|| random_command(fight, luck)) else { break };
        check(fight, &command);
        let before = fight.view(Audience::Gm);
        match (fight.apply(command.clone()).map(drop), command) {
            (Ok(()), _) => invariants::hold(fight),
            (Err(_), Command::Gm(_)) => assert_eq!(fight.view(Audience::Gm), before),
            (Err(refused), command) => panic!("{command:?} was refused: {refused}"),
        }
    }
}

fn start(encounter: fracas_rules::Encounter, luck: &mut Luck) -> Fight {
    let dice = if luck.chance(30) { Dice::ByHand } else { Dice::Rolled };
    Fight::start(encounter, luck.below(1000).into(), dice)
}

#[test]
fn nothing_breaks_whatever_the_players_and_the_gm_do() {
    each_encounter(150, |encounter, luck| {
        let mut fight = start(encounter, luck);
        invariants::hold(&fight);
        wander(&mut fight, luck, true, |_, _| {});
        fight.aftermath();
    });
}

#[test]
fn the_options_offered_are_exactly_the_legal_ones() {
    each_encounter(25, |encounter, luck| {
        let (mut fight, mut second) = (start(encounter, luck), Luck::new(1));
        let mut seen_elsewhere = std::collections::BTreeSet::new();
        wander(&mut fight, luck, false, |fight, _| {
            let (offers, mut trial) = (fight.offers(), fight.clone());
            let mut accepts = |offer: &str, square| {
                let applied =
                    trial.apply(Command::Choose { offer: offer.to_owned(), square }).is_ok();
                trial.rewind(fight.head()).unwrap();
                applied
            };
            for _ in 0..offers.len().min(6) {
                let offer = second.one_of(&offers);
                assert_eq!(accepts(&offer.id, None), offer.refused.is_none(), "{offer:?}");
                let square = [second.below(12) as u8, second.below(10) as u8].into();
                assert_eq!(
                    accepts(&offer.id, Some(square)),
                    offer.squares.contains(&square),
                    "{offer:?}"
                );
            }
            let stale =
                seen_elsewhere.iter().filter(|&id| offers.iter().all(|offer| &offer.id != id));
            stale.take(3).for_each(|id: &String| assert!(!accepts(id, None), "{id}"));
            seen_elsewhere.extend(offers.into_iter().map(|offer| offer.id));
        });
    });
}

#[test]
fn every_legal_option_has_odds_that_sum_to_one() {
    each_encounter(25, |encounter, luck| {
        wander(&mut start(encounter, luck), luck, false, |fight, command| {
            if let Command::Choose { offer, square } = command {
                let odds = fight.odds(offer, *square).unwrap();
                let sum: f64 = odds.outcomes.iter().map(|outcome| outcome.probability).sum();
                assert!((sum - 1.0).abs() < 1e-9, "{offer}: {odds:?}");
            }
        });
    });
}

/// Whatever a fight can be asked.
fn looks(fight: &Fight) -> impl PartialEq + std::fmt::Debug + use<> {
    let log: Vec<_> = fight.log(Audience::Gm).map(|(_, line)| line.clone()).collect();
    let states: Vec<_> = (0..20).map(|id| fight.state_of(FighterId(id))).collect();
    (fight.view(Audience::Gm), fight.offers(), fight.suggestion(), log, states)
}

#[test]
fn undo_restores_the_state_and_redo_returns() {
    each_encounter(40, |encounter, luck| {
        let mut fight = start(encounter, luck);
        let mut at_head = std::collections::BTreeMap::new();
        wander(&mut fight, luck, true, |fight, _| _ = at_head.insert(fight.head(), looks(fight)));
        let end = fight.head();
        at_head.insert(end, looks(&fight));
        while fight.undo() {
            assert_eq!(looks(&fight), at_head[&fight.head()]);
        }
        assert_eq!(fight.head(), 1);
        while fight.redo() {
            assert_eq!(looks(&fight), at_head[&fight.head()]);
        }
        assert_eq!(fight.head(), end);
    });
}

#[test]
fn saving_and_resuming_changes_nothing() {
    each_encounter(40, |encounter, luck| {
        let mut fight = start(encounter, luck);
        let (mut twin, mut second) = (fight.clone(), Luck::new(2));
        wander(&mut fight, luck, true, |fight, command| {
            if second.chance(15) {
                twin = fracas_rules::files::load_fight(&twin.save()).unwrap();
            }
            assert_eq!(twin.view(Audience::Gm), fight.view(Audience::Gm));
            let _ = twin.apply(command.clone());
        });
        assert_eq!(twin.save(), fight.save());
    });
}

/// Plays by tactics and hears nothing, as the simulator does.
struct Deaf(Sampler);

impl<G: Game> Driver<G> for Deaf {
    type Pause = ();

    fn choose(&mut self, game: &G, fray: &Fray<G>, ask: Ask<G>) -> Result<Choice<G>, ()> {
        let choice = game.by_tactics(fray, ask);
        assert!(legal_choices(game, fray, ask).contains(&choice), "tactics chose {choice:?}");
        Ok(choice)
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, ()> {
        Ok(self.0.draw(roll.pool))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, ()> {
        Ok(self.0.pick(among.len() as u32) as usize)
    }
}

fn unlogged<G: Game>(moment: &Moment<G>, seed: u64) -> Option<(Ending, Vec<(Status, u32)>)> {
    let (mut fray, mut driver) = (moment.fray.clone(), Deaf(Sampler::new(seed, 3)));
    for _ in 0..300 {
        if let Some(ending) = fray.ending() {
            return Some((ending, fates(&*moment.game, &fray)));
        }
        moment.game.step(&mut fray, &mut driver).unwrap();
    }
    None
}

fn fates<G: Game>(game: &G, fray: &Fray<G>) -> Vec<(Status, u32)> {
    fray.ids().map(|id| (fray[id].status, game.headcount(fray, id).standing)).collect()
}

#[test]
fn logging_never_alters_a_result_and_tactics_choose_legally() {
    let mut ended = 0;
    each_encounter(60, |encounter, luck| {
        let seed = luck.below(1000).into();
        if let Some((ending, expected)) = with_moment!(&encounter.start(), it => unlogged(it, seed))
        {
            let fight = Fight::replay(encounter, seed, 3);
            assert_eq!(fight.prompt(), &Prompt::Over { ending });
            assert_eq!(with_moment!(&fight.position(), it => fates(&*it.game, &it.fray)), expected);
            ended += 1;
        }
    });
    assert!(ended > 60, "only {ended} fights ended");
}
