use fracas_files::Draft;
use fracas_playtest::forecast;

use crate::build;

/// A change to `smart` or to a creature can turn an example into a walkover or a slog.
#[test]
fn each_example_favours_the_heroes_is_in_doubt_and_fits_an_evening() {
    for example in fracas_games::examples() {
        let start = build(&Draft::example(example.name).unwrap()).start();
        let forecast = forecast(&start, 300, 1, |_| true);
        let (wins, rounds) = (forecast.heroes.value, forecast.rounds.value);
        // An adventure is an evening in itself, and most of its rounds are spent walking.
        let is_adventure =
            Draft::example(example.name).unwrap().to_toml().contains("[[objectives]]");
        let longest = if is_adventure { 80.0 } else { 14.0 };
        let is_worth_playing = (0.5..=0.92).contains(&wins) && (3.0..=longest).contains(&rounds);
        assert!(is_worth_playing, "{}: {wins} in {rounds} rounds", example.name);
        assert_eq!(forecast.stalemate.value, 0.0, "{}", example.name);
    }
}
