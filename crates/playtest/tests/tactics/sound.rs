//! Whatever the position, `smart` chooses legally, gets on with the fight and allocates nothing.

use fracas_engine::{Ask, Choice, Ending, Game, State, legal_actions};
use fracas_games::{GameId, with_position};
use fracas_playtest::sim::{Finish, Observer, observe};
use fracas_playtest::{ByTactics, Plan};
use fracas_testing::{Random, start};
use serde_json::Value;

struct Referee<'a> {
    encounter: &'a Value,
}

impl<G: Game> Observer<G> for Referee<'_> {
    fn chose(&mut self, game: &G, state: &State<G>, ask: Ask<G>, choice: Choice<G>) {
        let squares = game.squares(state, ask, choice.action);
        let legal = legal_actions(game, state, ask).contains(&choice.action)
            && choice.square.map_or(squares.is_empty(), |it| squares.contains(&it));
        assert!(legal, "{choice:?} for {} in {}", ask.who, self.encounter);
        // The choice that was just made has warmed the thread's buffers.
        let again = allocation_counter::measure(|| assert!(game.by_tactics(state, ask) == choice));
        assert_eq!(again.count_total, 0, "{}", self.encounter);
    }

    fn finish(&mut self, _: &G, _: &State<G>, finish: Finish) {
        let stood_off = finish.ending == Ending::Stalemate && finish.rounds >= 1000;
        assert!(!stood_off, "fight {} of {}", finish.fight, self.encounter);
    }

    fn merge(&mut self, _: Self) {}
}

fn referee(encounter: &Value, fights: u64) -> Option<()> {
    let (position, plan) =
        (start(encounter, "smart", "smart")?, Plan { fights, seed: 1, threads: 1 });
    with_position!(&position, position => {
        observe(position, &ByTactics, &plan, || Referee { encounter }, |_| true);
    });
    Some(())
}

#[test]
fn sides_that_can_reach_each_other_never_stand_off() {
    for &game in GameId::ALL {
        let mut random = Random::new(game, 1);
        let played = (0..150).filter_map(|_| referee(&random.skirmish(Some(16)), 2));
        assert!(played.count() > 75, "{game}");
    }
}

#[test]
fn fights_without_a_map_end() {
    for &game in GameId::ALL {
        let mut random = Random::new(game, 2);
        for _ in 0..100 {
            referee(&random.skirmish(None), 5).unwrap();
        }
    }
}
