//! A fight that nobody hears goes as the same fight does with its log.

use fracas_dice::Sampler;
use fracas_engine::view::Prompt;
use fracas_engine::{
    Ask, Choice, Driver, Ending, FighterId, Game, Pick, Position, Roll, State, Status,
    legal_choices,
};
use fracas_games::{AnyFight, Ruleset};

use crate::each_encounter;
use crate::encounters::Size;

/// Plays by tactics and hears nothing, as the simulator does.
struct Deaf(Sampler);

impl<G: Game> Driver<G> for Deaf {
    type Pause = ();

    fn choose(&mut self, game: &G, state: &State<G>, ask: Ask<G>) -> Result<Choice<G>, ()> {
        let choice = game.by_tactics(state, ask);
        assert!(legal_choices(game, state, ask).contains(&choice), "tactics chose {choice:?}");
        Ok(choice)
    }

    fn roll(&mut self, roll: Roll<G>) -> Result<u32, ()> {
        Ok(self.0.draw(roll.pool))
    }

    fn pick(&mut self, among: &[FighterId], _: Pick) -> Result<usize, ()> {
        Ok(self.0.pick(among.len() as u32) as usize)
    }
}

fn unlogged<G: Game>(position: &Position<G>, seed: u64) -> Option<(Ending, Vec<(Status, u32)>)> {
    let (mut state, mut driver) = (position.state.clone(), Deaf(Sampler::new(seed, 3)));
    for _ in 0..300 {
        if let Some(ending) = state.ending() {
            return Some((ending, fates(&*position.game, &state)));
        }
        position.game.step(&mut state, &mut driver).unwrap();
    }
    None
}

fn fates<G: Game>(game: &G, state: &State<G>) -> Vec<(Status, u32)> {
    state.ids().map(|id| (state[id].status, game.headcount(state, id).standing)).collect()
}

pub(crate) fn logging_never_alters_a_result_and_tactics_choose_legally<G: Ruleset>() {
    let mut ended = 0;
    each_encounter::<G>(60, Size::Any, |encounter, random| {
        let seed = random.below(1000).into();
        if let Some((ending, expected)) = unlogged(encounter.start().downcast::<G>().unwrap(), seed)
        {
            let fight = AnyFight::replay(encounter, seed, 3);
            assert_eq!(fight.prompt(), &Prompt::Over { ending });
            let end = fight.position();
            let Position { game, state, .. } = end.downcast::<G>().unwrap();
            assert_eq!(fates(&**game, state), expected);
            ended += 1;
        }
    });
    assert!(ended > 30, "only {ended} fights ended");
}
