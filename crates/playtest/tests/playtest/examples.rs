use fracas_playtest::forecast;
use fracas_rules::Ending;
use fracas_rules::content;
use fracas_rules::files::Draft;

use crate::build;

/// A change to `smart` or to a creature can turn an example into a walkover or a slog.
#[test]
fn each_example_favours_the_heroes_is_in_doubt_and_fits_an_evening() {
    for example in content::examples() {
        let start = build(&Draft::example(example.name).unwrap()).start();
        let tally = forecast(&start, 300, 1, || true);
        let (wins, rounds) = (tally.chance(Ending::Heroes).value, tally.rounds().mean);
        let is_worth_playing = (0.5..=0.92).contains(&wins) && (3.0..=14.0).contains(&rounds);
        assert!(is_worth_playing, "{}: {wins} in {rounds} rounds", example.name);
        assert_eq!(tally.count(Ending::Stalemate), 0, "{}", example.name);
    }
}
