//! `fracas check`

use std::io::Write;

use fracas_dice::{Faces, Pool, Roller, fresh_seed};
use fracas_engine::words::{Percent, counted};
use fracas_games::GameId;
use fracas_games::characters::{Call, CallKind, CallRequest, Challenge, Character, Check};
use serde::Serialize;

use super::sheet;
use crate::terminal::{BAD, BOLD, DIM, Failure, GOOD, NOTE, out, plain, print_json};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A character's file, or the name of a built-in hero or creature
    #[arg(value_name = "FILE")]
    who: String,
    /// The stat or the virtue to roll
    stat: String,
    /// How many successes it takes [default: 1]
    #[arg(long, short, visible_alias = "successes", value_name = "N")]
    difficulty: Option<u8>,
    /// The faces of dice rolled by hand, such as 3,7,10, with those of a thing last
    #[arg(long, value_delimiter = ',', conflicts_with = "seed")]
    faces: Option<Vec<u32>>,
    /// Roll the same dice again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Move a switch, as in --rule success=5
    #[arg(long = "rule", value_name = "KEY=VALUE")]
    rules: Vec<String>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,

    /// The most attempts allowed [default: one each, or no limit when --successes is given]
    #[arg(long, value_name = "N", help_heading = "Power Wisdom Courage")]
    attempts: Option<u8>,
    /// Another character, who takes turns at the challenge
    #[arg(long, value_name = "FILE", help_heading = "Power Wisdom Courage")]
    with: Vec<String>,

    /// Make it a reaction check, which deals this much damage for each success short
    #[arg(long, value_name = "N", help_heading = "Acid Age")]
    increment: Option<u8>,
    /// Roll for a mob of this many of them
    #[arg(long, value_name = "FIGURES", help_heading = "Acid Age")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    mob: Option<u32>,
}

impl Args {
    /// Refuses the flags that are for the other kind of call.
    fn require_kind(&self, kind: CallKind) -> Result<(), Failure> {
        let (flags, other) = match kind {
            CallKind::Challenge if self.increment.is_some() || self.mob.is_some() => {
                ("--increment and --mob", CallKind::Check)
            }
            CallKind::Check if self.attempts.is_some() || !self.with.is_empty() => {
                ("--attempts and --with", CallKind::Challenge)
            }
            CallKind::Challenge | CallKind::Check => return Ok(()),
        };
        let games = GameId::ALL.iter().filter(|game| game.character_options().call_kind == other);
        let games: Vec<_> = games.map(|game| game.short_title()).collect();
        Err(Failure::input(format!("{flags} are for {} characters", games.join(" and "))))
    }

    fn request(&self, party: usize) -> CallRequest<'_> {
        let one_each = self.difficulty.is_none().then(|| party.try_into().unwrap_or(u8::MAX));
        CallRequest {
            stat: &self.stat,
            successes: self.difficulty.unwrap_or(1),
            attempts: self.attempts.or(one_each),
            increment: self.increment,
            figures: self.mob,
        }
    }
}

/// Where the dice come from.
#[derive(Clone, Copy)]
struct Dice<'a> {
    /// With none, they were rolled by hand.
    seed: Option<u64>,
    typed: &'a [u32],
}

#[derive(Serialize)]
struct CheckJson {
    chance: f64,
    passed: bool,
    successes: u32,
    needed: u32,
    figures_passed: Option<u32>,
    damage: Option<u64>,
    mean_damage: Option<f64>,
    /// A thing's dice come second.
    rolls: Vec<Faces>,
    seed: Option<u64>,
}

#[derive(Serialize)]
struct ChallengeJson {
    chance: f64,
    passed: Option<bool>,
    successes: u32,
    needed: u8,
    attempts: u32,
    mean_attempts: f64,
    rolls: Vec<Faces>,
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let seed = args.faces.is_none().then(|| args.seed.unwrap_or_else(fresh_seed));
    let dice = Dice { seed, typed: args.faces.as_deref().unwrap_or_default() };
    let first = sheet::load_under(&args.who, &args.rules)?;
    args.require_kind(first.game().character_options().call_kind)?;
    let others = args
        .with
        .iter()
        .map(|who| sheet::load_under(who, &args.rules))
        .collect::<Result<Vec<_>, _>>()?;
    let party: Vec<_> = [&first].into_iter().chain(&others).collect();
    let request = args.request(party.len());
    match first.game().call(&party, request).map_err(Failure::input)? {
        Call::Checks(checks) => roll_check(&*checks[0], first, dice, args.json)?,
        Call::Challenge(it) => roll_challenge(&*it, &party, request, dice, args.json)?,
    }
    match seed {
        Some(seed) if !args.json => Ok(writeln!(out(), "{DIM}Seed {seed}{DIM:#}")?),
        _ => Ok(()),
    }
}

fn roll_check(
    check: &dyn Check,
    mut character: Character,
    Dice { seed, typed }: Dice,
    json: bool,
) -> Result<(), Failure> {
    let throw = check.throw();
    let thrown = match seed {
        Some(seed) => throw.roll(&mut Roller::new(seed, 0)),
        None => {
            let of_item = throw.item.as_ref().map_or(0, |item| item.dice.dice as usize);
            let (own, item) = typed.split_at(typed.len().saturating_sub(of_item));
            throw.by_hand(own, item).map_err(|why| Failure::input(format!("--faces: {why}")))?
        }
    };
    let outcome = check.outcome(thrown.successes());
    let mean_damage = outcome.damage.map(|_| check.mean_damage());
    if json {
        return print_json(&CheckJson {
            chance: check.chance(),
            passed: outcome.passed,
            successes: outcome.successes,
            needed: outcome.needed,
            figures_passed: outcome.figures_passed,
            damage: outcome.damage,
            mean_damage,
            rolls: [thrown.dice].into_iter().chain(thrown.item.map(|it| it.dice)).collect(),
            seed,
        });
    }
    let out = &mut out();
    let (name, needed) = (plain(character.name()), counted(outcome.needed, "success"));
    let damage = mean_damage.map(|mean| format!(", and {mean:.1} damage on average"));
    let chance = chance(check.chance()) + &damage.unwrap_or_default();
    writeln!(out, "{BOLD}{}, {needed}{BOLD:#}: {chance}", check.stat())?;
    writeln!(out, "  {name}: {}", plain(&thrown.handfuls().join("\n  ")))?;
    if let Some(worn) = character.wear(check.stat(), &thrown) {
        writeln!(out, "  {}", plain(&worn))?;
    }
    let style = if outcome.passed { GOOD } else { BAD };
    Ok(writeln!(out, "{style}{outcome}.{style:#}")?)
}

fn roll_challenge(
    challenge: &dyn Challenge,
    party: &[&Character],
    CallRequest { successes: needed, attempts: limit, .. }: CallRequest,
    dice: Dice,
    json: bool,
) -> Result<(), Failure> {
    let rolls = attempt(challenge, dice)?;
    let (successes, attempts) = (total(&rolls), rolls.len() as u32);
    let verdict = challenge.verdict(successes, attempts);
    if json {
        return print_json(&ChallengeJson {
            chance: challenge.chance(),
            passed: verdict,
            successes,
            needed,
            attempts,
            mean_attempts: challenge.mean_attempts(),
            rolls,
            seed: dice.seed,
        });
    }
    let out = &mut out();
    write!(out, "{BOLD}{}, {}", challenge.stat(), counted(needed, "success"))?;
    match limit {
        Some(limit) => {
            let chance = chance(challenge.chance());
            writeln!(out, " in {}{BOLD:#}: {chance}", counted(limit, "attempt"))?;
        }
        None => writeln!(out, "{BOLD:#}: {:.1} attempts on average", challenge.mean_attempts())?,
    }
    for (attempt, roll) in (0..).zip(&rolls) {
        writeln!(out, "  {}: {roll}", plain(party[challenge.turn(attempt)].name()))?;
    }
    let (style, result) = match verdict {
        Some(true) => (GOOD, "Passed"),
        Some(false) => (BAD, "Failed"),
        None => (NOTE, "Still open"),
    };
    let (successes, attempts) = (counted(successes, "success"), counted(attempts, "attempt"));
    Ok(writeln!(out, "{style}{result}, with {successes} in {attempts}.{style:#}")?)
}

/// Rolls until there is a verdict or, with no seed, until the faces typed run out.
fn attempt(challenge: &dyn Challenge, Dice { seed, typed }: Dice) -> Result<Vec<Faces>, Failure> {
    let mut roller = seed.map(|seed| Roller::new(seed, 0));
    let mut rolls = Vec::new();
    while challenge.verdict(total(&rolls), rolls.len() as u32).is_none() {
        let pool = challenge.pool(challenge.turn(rolls.len() as u32));
        rolls.push(match (&mut roller, typed.get(rolls.len())) {
            (Some(roller), _) => roller.roll(pool),
            (None, Some(&face)) => by_hand(pool, &[face])?,
            (None, None) => break,
        });
    }
    if typed.len() > rolls.len() {
        let (made, given) = (counted(rolls.len() as u64, "attempt"), typed.len());
        return Err(Failure::input(format!("--faces has {given} dice, but it is over in {made}")));
    }
    Ok(rolls)
}

fn total(rolls: &[Faces]) -> u32 {
    rolls.iter().map(|roll| roll.successes).sum()
}

fn by_hand(pool: Pool, faces: &[u32]) -> Result<Faces, Failure> {
    Faces::by_hand(pool, faces).map_err(|error| Failure::input(format!("--faces: {error}")))
}

fn chance(chance: f64) -> String {
    match chance {
        0.0 => "no chance".to_owned(),
        _ => format!("{:#} to pass", Percent::uncertain(chance, 1)),
    }
}
