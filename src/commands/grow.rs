//! `fracas grow`

mod rewrite;

use std::io::Write;
use std::iter;
use std::path::PathBuf;

use fracas_rules::acid_age::Stat;
use fracas_rules::characters::{Character, Growth, stat_named, virtue_named};
use fracas_rules::files::Library;
use fracas_rules::pwc::Virtue;
use serde_json::json;

use super::{sheet, source};
use crate::terminal::{BOLD, DIM, Failure, out, padded, plain, print_json, widest};

#[derive(clap::Args)]
#[command(
    after_help = "With no flags, it lists what the character could gain. Points are awarded \
    before any are spent, and if anything is refused the file is left as it was."
)]
pub(crate) struct Args {
    /// The character's file, which is changed in place and keeps its comments
    file: PathBuf,
    /// A night's rest
    #[arg(long)]
    rest: bool,
    /// Print what happened, and the sheet, as JSON
    #[arg(long)]
    json: bool,

    /// One more heart container; give it again for another
    #[arg(long, action = clap::ArgAction::Count, help_heading = "Power Wisdom Courage")]
    heart: u8,
    /// Move a virtue one rung up the ladder
    #[arg(long, value_name = "VIRTUE", value_parser = virtue_named)]
    #[arg(help_heading = "Power Wisdom Courage")]
    step_up: Vec<Virtue>,
    /// Move a virtue one rung down
    #[arg(long, value_name = "VIRTUE", value_parser = virtue_named)]
    #[arg(help_heading = "Power Wisdom Courage")]
    step_down: Vec<Virtue>,

    /// Points of experience
    #[arg(long, value_name = "POINTS", help_heading = "Acid Age")]
    award: Option<u16>,
    /// Spend points on one more dot
    #[arg(long, value_name = "STAT", value_parser = stat_named, help_heading = "Acid Age")]
    raise: Vec<Stat>,
    /// Spend points on a power, or on its next level
    #[arg(long, value_name = "POWER", help_heading = "Acid Age")]
    buy: Vec<String>,
    /// Buy from a pack of your own as well
    #[arg(long = "pack", value_name = "FILE", help_heading = "Acid Age")]
    packs: Vec<PathBuf>,
}

impl Args {
    fn growths(&self) -> Vec<Growth> {
        iter::repeat_n(Growth::Heart, self.heart.into())
            .chain(self.step_up.iter().copied().map(Growth::StepUp))
            .chain(self.step_down.iter().copied().map(Growth::StepDown))
            .chain(self.award.map(Growth::Award))
            .chain(self.raise.iter().copied().map(Growth::Raise))
            .chain(self.buy.iter().cloned().map(Growth::Buy))
            .chain(self.rest.then_some(Growth::Rest))
            .collect()
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let before = sheet::load(&args.file.to_string_lossy())?;
    let library = source::library(before.game(), &args.packs)?;
    let growths = args.growths();
    if growths.is_empty() {
        return offer(&before, &library, args.json);
    }
    if !args.file.is_file() {
        let name = args.file.display();
        return Err(Failure::input(format!(
            "{name} is built in: to grow it, save a character file that says `use = \"{name}\"`"
        )));
    }
    let mut after = before.clone();
    let deeds = growths.iter().map(|growth| after.grow(&library, growth));
    let deeds = deeds.collect::<Result<Vec<_>, _>>().map_err(Failure::input)?;
    rewrite::save(&args.file, &before, &after)?;
    if args.json {
        let mut report = sheet::as_json(&after);
        report["changes"] = deeds.into();
        return print_json(&report);
    }
    writeln!(out(), "{}\n", plain(&deeds.join("\n")))?;
    Ok(sheet::show(&after)?)
}

fn offer(character: &Character, library: &Library, json: bool) -> Result<(), Failure> {
    let offers = character.offers(library);
    if json {
        return print_json(&json!({ "offers": offers }));
    }
    let out = &mut out();
    writeln!(out, "{BOLD}{} could gain{BOLD:#}", plain(character.name()))?;
    let flags: Vec<_> = offers.iter().map(|offer| flag(&offer.growth)).collect();
    let width = widest(flags.iter().map(String::as_str));
    for (flag, offer) in flags.iter().zip(&offers) {
        let (flag, label) = (padded(flag, width), plain(&offer.label));
        match (&offer.refusal, offer.cost) {
            (Some(why), _) => writeln!(out, "  {DIM}{flag}  not now: {}{DIM:#}", plain(why))?,
            (None, Some(cost)) => writeln!(out, "  {flag}  {label}, for {cost}")?,
            (None, None) => writeln!(out, "  {flag}  {label}")?,
        }
    }
    Ok(())
}

/// A growth is spelled the same in JSON as on the command line.
fn flag(growth: &Growth) -> String {
    let growth = json!(growth);
    let word = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    match growth.as_object().and_then(|keys| keys.iter().next()) {
        Some((key, value)) => format!("--{key} {}", word(value)),
        None => format!("--{}", word(&growth)),
    }
}
