//! `basic` makes the moves that it always has, and mobs take the squares that they always have.
//!
//! The numbers are those of a plain search of the map for each figure. Anything quicker must match.

use std::ops::ControlFlow;

use fracas_engine::{Ask, Choice, Game, Position, State, each_end};
use fracas_games::{AnyPosition, GameId, with_position};
use fracas_playtest::sim::{Finish, Observer, observe};
use fracas_playtest::{Memory, Plan, Policy};
use fracas_testing::{ACID_AGE, PWC, Random, start};
use serde_json::{Value, json};

/// As chess's perft: how many different states there are after so many steps.
fn perft<G: Game>(position: &Position<G>, steps: usize) -> usize {
    let mut states = vec![position.state.clone()];
    for _ in 0..steps {
        let before = std::mem::take(&mut states);
        for state in before.iter().filter(|state| state.ending().is_none()) {
            _ = each_end::<G, ()>(&position.game, state, &[], |end, _, _| {
                if !states.contains(end) {
                    states.push(end.clone());
                }
                ControlFlow::Continue(())
            });
        }
    }
    states.len()
}

fn on_rough_ground(game: GameId, heroes: Value, foes: Value) -> AnyPosition {
    let map = "..,.#...~...\n..,.....~...\n.#..,,......\n....#..,.#..\n..~......#..";
    let encounter =
        json!({ "game": game, "first": "heroes", "map": map, "heroes": heroes, "foes": foes });
    start(&encounter, "basic", "basic").unwrap()
}

#[test]
fn the_counts_of_states_are_pinned() {
    fracas_testing::covers!("basic");
    let pwc = on_rough_ground(
        PWC,
        json!([{ "use": "tarn" }, { "use": "ilse" }]),
        json!([{ "use": "grey-wolf" }, { "use": "stone-sentinel" }, { "use": "poacher" }]),
    );
    let acid_age = on_rough_ground(
        ACID_AGE,
        json!([{ "use": "tribal-warrior", "mob": 5 }, { "use": "tribal-slinger", "mob": 3 }]),
        json!([{ "use": "gnoll", "mob": 4 }, { "use": "cave-bear" }]),
    );
    let counts = [(pwc, [6, 11, 16]), (acid_age, [6, 10, 14])]
        .map(|(position, steps)| steps.map(|it| with_position!(&position, p => perft(p, it))));
    assert_eq!(counts, [[4, 28, 180], [4, 53, 393]]);
}

/// Every figure's square before every choice, in one number.
#[derive(Default)]
struct Checksum(u64);

impl<G: Game> Observer<G> for Checksum {
    fn chose(&mut self, _: &G, state: &State<G>, _: Ask<G>, _: Choice<G>) {
        let board = state.board.as_ref().unwrap();
        for at in state.ids().flat_map(|id| board.squares(id)) {
            self.0 = (31 * self.0 + u64::from(u16::from_le_bytes([at.x, at.y]))) % 1_000_000_007;
        }
    }

    fn finish(&mut self, _: &G, _: &State<G>, _: Finish) {}

    fn merge(&mut self, _: Self) {}
}

/// `basic`, but every fifth choice is a move to any square, as only people and `smart` would order.
struct Wandering;

impl<G: Game> Policy<G> for Wandering {
    fn choose(&self, game: &G, state: &State<G>, ask: Ask<G>, memory: &mut Memory) -> Choice<G> {
        memory.0 += 1;
        let wander = || {
            let mut moves = fracas_engine::legal_choices(game, state, ask);
            moves.retain(|choice| choice.square.is_some());
            moves.get((31 * memory.0 as usize).checked_rem(moves.len())?).copied()
        };
        memory.0.is_multiple_of(5).then(wander).flatten().unwrap_or_else(|| game.basic(state, ask))
    }
}

#[test]
fn every_square_of_random_fights_is_pinned() {
    let checksums = [PWC, ACID_AGE].map(|game| {
        let (mut random, mut sum) = (Random::new(game, 5), 0);
        for nth in 0..120 {
            let (heroes, foes) = (random.side(2, 4, 16), random.side(2, 4, 16));
            // Some maps are wider than a machine word.
            let (map, copies) = (random.map(14), if nth % 8 == 0 { 4 } else { 1 });
            let map: String = map.lines().map(|row| row.repeat(copies) + "\n").collect();
            let encounter = random.encounter(&heroes, &foes, Some(&map));
            let Some(position) = start(&encounter, "basic", "basic") else { continue };
            let plan = Plan { fights: 2, seed: 1, threads: 1 };
            sum += with_position!(&position, position => {
                observe(position, &Wandering, &plan, Checksum::default, |_| true).0
            });
        }
        sum
    });
    assert_eq!(checksums, [45_098_648_339, 50_512_501_999]);
}
