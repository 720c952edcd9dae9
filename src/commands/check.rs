//! `fracas check`

use std::io::Write;

use fracas_dice::{Faces, Pool, Roller, fresh_seed};
use fracas_rules::acid_age::Mob;
use fracas_rules::characters::{Challenge, Character, Check};
use fracas_rules::words::{Percent, counted};
use serde_json::json;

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
    /// The faces of dice rolled by hand, such as 3,7,10
    #[arg(long, value_delimiter = ',', conflicts_with = "seed")]
    faces: Option<Vec<u32>>,
    /// Roll the same dice again
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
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

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let seed = args.faces.is_none().then(|| args.seed.unwrap_or_else(fresh_seed));
    let mut character = sheet::load(&args.who)?;
    match &mut character {
        Character::Pwc(_) if args.increment.is_some() || args.mob.is_some() => {
            return Err(Failure::input("--increment and --mob are for Acid Age characters"));
        }
        Character::Pwc(_) => challenge(character, &args, seed)?,
        Character::AcidAge(_) if args.attempts.is_some() || !args.with.is_empty() => {
            return Err(Failure::input("--attempts and --with are for PWC characters"));
        }
        Character::AcidAge(entry) => {
            if let Some(figures) = args.mob {
                entry.sheet.mob = Some(Mob::Figures(figures));
            }
            check(&character, &args, seed)?;
        }
    }
    match seed {
        Some(seed) if !args.json => Ok(writeln!(out(), "{DIM}Seed {seed}{DIM:#}")?),
        _ => Ok(()),
    }
}

fn check(character: &Character, args: &Args, seed: Option<u64>) -> Result<(), Failure> {
    let difficulty = args.difficulty.unwrap_or(1);
    let check =
        Check::new(character, &args.stat, difficulty, args.increment).map_err(Failure::input)?;
    let roll = match seed {
        Some(seed) => Roller::new(seed, 0).roll(check.pool()),
        None => by_hand(check.pool(), args.faces.as_deref().unwrap_or_default())?,
    };
    let outcome = check.outcome(roll.successes);
    let mean_damage = args.increment.map(|_| check.mean_damage());
    if args.json {
        return print_json(&json!({
            "chance": check.chance(), "passed": outcome.passed, "successes": outcome.successes,
            "needed": outcome.needed, "figures_passed": outcome.figures_passed,
            "damage": outcome.damage, "mean_damage": mean_damage, "rolls": [roll], "seed": seed,
        }));
    }
    let out = &mut out();
    let (name, needed) = (plain(character.name()), counted(outcome.needed, "success"));
    let damage = mean_damage.map(|mean| format!(", and {mean:.1} damage on average"));
    let chance = chance(check.chance()) + &damage.unwrap_or_default();
    writeln!(out, "{BOLD}{}, {needed}{BOLD:#}: {chance}", check.stat())?;
    writeln!(out, "  {name}: {roll}")?;
    let style = if outcome.passed { GOOD } else { BAD };
    Ok(writeln!(out, "{style}{outcome}.{style:#}")?)
}

fn challenge(first: Character, args: &Args, seed: Option<u64>) -> Result<(), Failure> {
    let others = args.with.iter().map(|who| sheet::load(who));
    let party = [Ok(first)].into_iter().chain(others).collect::<Result<Vec<_>, _>>()?;
    let needed = args.difficulty.unwrap_or(1);
    let one_each = || args.difficulty.is_none().then(|| party.len().try_into().unwrap_or(u8::MAX));
    let limit = args.attempts.or_else(one_each);
    let challenge = Challenge::new(&Vec::from_iter(&party), &args.stat, needed, limit)
        .map_err(Failure::input)?;
    let rolls = attempt(&challenge, args.faces.as_deref().unwrap_or_default(), seed)?;
    let (successes, attempts) = (total(&rolls), rolls.len() as u32);
    let verdict = challenge.verdict(successes, attempts);
    if args.json {
        return print_json(&json!({
            "chance": challenge.chance(), "passed": verdict, "successes": successes,
            "needed": needed, "attempts": attempts, "mean_attempts": challenge.mean_attempts(),
            "rolls": rolls, "seed": seed,
        }));
    }
    let out = &mut out();
    write!(out, "{BOLD}{}, {}", challenge.virtue(), counted(needed, "success"))?;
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
fn attempt(challenge: &Challenge, typed: &[u32], seed: Option<u64>) -> Result<Vec<Faces>, Failure> {
    let mut roller = seed.map(|seed| Roller::new(seed, 0));
    let mut rolls = Vec::new();
    while challenge.verdict(total(&rolls), rolls.len() as u32).is_none() {
        let pool = challenge.pool(rolls.len() as u32);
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
