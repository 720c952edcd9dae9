//! `fracas roll`

use std::io::Write;

use fracas_dice::{DiceError, DiceErrorKind, Expression, Roll, Roller, fresh_seed};
use serde::Serialize;

use crate::terminal::{self, BOLD, DIM, Failure, padded, widest};

#[derive(clap::Args)]
#[command(after_help = NOTATION)]
pub(crate) struct Args {
    /// What to roll, such as 4d6kh3+2. Quote it if it has any of > < ( { [ # ! *
    #[arg(allow_hyphen_values = true)]
    dice: String,
    #[arg(hide = true)]
    more: Vec<String>,
    /// Repeat an earlier roll
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Total dice rolled by hand. Rerolls and explosions follow their group's first dice
    #[arg(long, value_name = "3,5,1", value_delimiter = ',', value_parser = face)]
    #[arg(allow_hyphen_values = true, conflicts_with = "seed")]
    faces: Option<Vec<i64>>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) const NOTATION: &str = "\
Notation:
  3d10  d%  4dF  (1d4)d6     dice
  + - * /  ( )               arithmetic; division rounds down
  2d6ro1  2d6rr1             reroll once, or until it stops
  3d6!  3d6x                 explode on the top face
  4d6kh3  kl1  dl1  dh1      keep or drop the highest or lowest
  5d10dl1dh1  {d8,d6}kh1     keep in turn, or among totals
  3d10>=7  <=  =             count the dice that pass
  3d6!>=5                    explode on the top face, then count; it is not a sum
  (d20+5)>=15                1 if the total passes, or else 0
  /r 2d6[fire] # burn        a command, labels and a comment";

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    roll: Roll,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
}

/// Reads an expression. How a doubtful one was read goes to stderr, whatever the output's format.
pub(super) fn parse(text: &str) -> Result<Expression, Failure> {
    let expression = Expression::parse(text).map_err(|error| explain(text, error))?;
    if let Some(reading) = expression.reading() {
        writeln!(std::io::stderr(), "note: {reading}")?;
    }
    Ok(expression)
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let text = [vec![args.dice], args.more].concat().join(" ");
    let expression = parse(&text)?;
    let (roll, seed) = match args.faces {
        Some(faces) => (expression.by_hand(&faces), None),
        None => {
            let seed = args.seed.unwrap_or_else(fresh_seed);
            (expression.roll(&mut Roller::new(seed, 0)), Some(seed))
        }
    };
    let roll = roll.map_err(|error| explain(&text, error))?;
    if args.json {
        return terminal::print_json(&Report { roll, seed });
    }
    let mut out = terminal::out();
    if let Some(seed) = seed {
        writeln!(out, "{DIM}Seed {seed}{DIM:#}")?;
    }
    roll.terms.iter().try_for_each(|term| writeln!(out, "{term}"))?;
    Ok(writeln!(out, "{} = {BOLD}{}{BOLD:#}", roll.expression, roll.total)?)
}

fn face(text: &str) -> Result<i64, &'static str> {
    text.trim().parse().map_err(|_| "faces are whole numbers with commas between, such as 3,5,1")
}

/// Shows the expression with its fault underlined, and what might have been meant.
pub(super) fn explain(text: &str, error: DiceError) -> Failure {
    const SHOWN: usize = 36;
    let line = |part: &str| part.replace(char::is_whitespace, " ");
    let first = |part| line(part).chars().take(SHOWN).collect::<String>();
    let before = &text[..error.span.start];
    let before = line(&before[before.floor_char_boundary(before.len().saturating_sub(SHOWN))..]);
    let (fault, shown) = (first(&text[error.span.clone()]), first(&text[error.span.start..]));
    let (indent, carets) = (widest([&*before]), "^".repeat(widest([&*fault]).max(1)));

    let mut message = format!("{error}\n\n  {before}{shown}\n  {:indent$}{carets}", "");
    let width = widest(error.mends.iter().map(|mend| &*mend.expression));
    for mend in &error.mends {
        message += &format!("\n  try  {}  {}", padded(&mend.expression, width), mend.meaning);
    }
    if error.kind == DiceErrorKind::Budget {
        message += "\n  Raise it, as with --budget 10, or take samples with `fracas roll`.";
    }
    Failure::input(message)
}
