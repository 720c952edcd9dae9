//! Once a fight is called a deadlock, nothing that anyone chooses harms anyone else.

use fracas_dice::Sampler;
use fracas_engine::{
    Ask, Choice, Driver, FighterId, Game, ImpactKind, Pick, Position, Roll, State, Status,
    legal_actions,
};
use fracas_files::{Library, NoFiles};
use fracas_games::{GameId, with_position};

use crate::encounters::{self, Size};
use crate::random::Random;

/// A fighter can always flee, or pay a challenge's price in life, with no enemy's help.
const OWN_UNDOING: [&str; 4] = ["flee", "leave", "attempt/", "improvise/"];

/// Takes any other legal choice, and notices harm.
struct Reckless<'a> {
    random: &'a mut Random,
    sampler: Sampler,
    has_harmed: bool,
}

impl<G: Game> Driver<G> for Reckless<'_> {
    type Pause = ();

    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, ()> {
        let mut actions = legal_actions(game, state, ask);
        actions.retain(|&it| {
            let offer = game.offer(state, ask.who, it);
            !OWN_UNDOING.iter().any(|it| offer.starts_with(it))
        });
        let action = *self.random.one_of(&actions);
        let squares = game.squares(state, ask, action);
        Ok(Choice { action, square: (!squares.is_empty()).then(|| *self.random.one_of(&squares)) })
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, ()> {
        Ok(self.sampler.draw(roll.pool))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, ()> {
        Ok(self.sampler.pick(among.len() as u32) as usize)
    }

    fn note(&mut self, event: G::Event) {
        self.has_harmed |= G::impact(event).is_some_and(|it| it.kind == ImpactKind::Damage);
    }
}

/// Says whether it came to a deadlock.
fn play<G: Game>(position: &Position<G>, random: &mut Random, seed: u64) -> bool {
    let (game, mut state) = (&*position.game, position.state.clone());
    let mut driver = Reckless { random, sampler: Sampler::new(seed, 0), has_harmed: false };
    let statuses =
        |state: &State<G>| state.ids().map(|id| state[id].status).collect::<Vec<Status>>();
    let mut frozen = None;
    for _ in 0..150 {
        if frozen.is_none() && game.is_deadlocked(&state) {
            (frozen, driver.has_harmed) = (Some(statuses(&state)), false);
        }
        if state.ending().is_none() {
            game.step(&mut state, &mut driver).unwrap();
        }
        if let Some(frozen) = &frozen {
            assert!(!driver.has_harmed && statuses(&state) == *frozen, "seed {seed}");
        }
    }
    frozen.is_some()
}

#[test]
fn nobody_is_harmed_in_a_deadlock() {
    let seeds = std::env::var("FRACAS_SEEDS").map_or(150, |it| it.parse().unwrap());
    for &game in GameId::ALL {
        let mut deadlocks = 0;
        for seed in 0..seeds {
            let random = &mut Random::new(seed);
            let (mut draft, _) = encounters::random(game, Size::Plain, random);
            let width = random.between(2, 6);
            let row = |random: &mut Random| -> String {
                let barrier = (0..width).map(|_| *random.one_of(&['~', '~', '#', '#', '.']));
                format!("....{}....\n", barrier.collect::<String>())
            };
            let map: String = (0..4).map(|_| row(random)).collect();
            draft.set_json("map", &map.into()).unwrap();
            let Ok(encounter) = draft.encounter(&Library::built_in(game), &NoFiles) else {
                continue;
            };
            deadlocks +=
                u64::from(with_position!(&encounter.start(), it => play(it, random, seed)));
        }
        assert!(deadlocks * 30 > seeds, "only {deadlocks} deadlocks in {game}");
    }
}
