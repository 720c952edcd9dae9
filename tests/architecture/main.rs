//! The shape of the code, held by reading it. Each test lists all that offends against it.

mod cycles;
mod folders;
mod game_names;
mod layers;
mod paths;
mod rule_coverage;
mod source;
mod untyped_json;

#[track_caller]
fn assert_none(complaint: &str, offenders: impl IntoIterator<Item = String>) {
    let mut offenders = Vec::from_iter(offenders);
    offenders.dedup();
    assert!(offenders.is_empty(), "{complaint}:\n  {}", offenders.join("\n  "));
}
