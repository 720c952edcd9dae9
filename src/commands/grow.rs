//! `fracas grow`

use std::io::Write;
use std::iter;
use std::path::{Path, PathBuf};

use fracas_files::{Library, MAX_BYTES, rewrite_character};
use fracas_games::characters::{Argument, Character, Growth, GrowthOffer, Refusal};
use serde::Serialize;

use super::sheet::SheetJson;
use super::{sheet, source};
use crate::disk::Disk;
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
    #[arg(long, value_name = "VIRTUE", value_parser = |name: &str| Growth::parse("step-up", name))]
    #[arg(help_heading = "Power Wisdom Courage")]
    step_up: Vec<Growth>,
    /// Move a virtue one rung down
    #[arg(long, value_name = "VIRTUE", value_parser = |name: &str| Growth::parse("step-down", name))]
    #[arg(help_heading = "Power Wisdom Courage")]
    step_down: Vec<Growth>,

    /// Points of experience
    #[arg(long, value_name = "POINTS", help_heading = "Acid Age")]
    award: Option<u16>,
    /// Spend points on one more dot
    #[arg(long, value_name = "STAT", value_parser = |name: &str| Growth::parse("raise", name))]
    #[arg(help_heading = "Acid Age")]
    raise: Vec<Growth>,
    /// Spend points on a power, or on its next level
    #[arg(long, value_name = "POWER", value_parser = |name: &str| Growth::parse("buy", name))]
    #[arg(help_heading = "Acid Age")]
    buy: Vec<Growth>,
    /// Buy from a pack of your own as well
    #[arg(long = "pack", value_name = "FILE", help_heading = "Acid Age")]
    packs: Vec<PathBuf>,
}

impl Args {
    fn growths(&self) -> Result<Vec<Growth>, Refusal> {
        let award = self.award.map(|points| Growth::parse("award", &points.to_string()));
        Ok(iter::repeat_n(Growth::parse("heart", "")?, self.heart.into())
            .chain(self.step_up.iter().chain(&self.step_down).cloned())
            .chain(award.transpose()?)
            .chain(self.raise.iter().chain(&self.buy).cloned())
            .chain(self.rest.then_some(Growth::REST))
            .collect())
    }
}

#[derive(Serialize)]
struct Grown<'a> {
    #[serde(flatten)]
    sheet: SheetJson<'a>,
    changes: Vec<String>,
}

#[derive(Serialize)]
struct Offers {
    offers: Vec<GrowthOffer>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let before = sheet::load(&args.file.to_string_lossy())?;
    let library = source::library(before.game(), &args.packs)?;
    let growths = args.growths().map_err(Failure::input)?;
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
    save(&args.file, &before, &after)?;
    if args.json {
        return print_json(&Grown { sheet: SheetJson::of(&after), changes: deeds });
    }
    writeln!(out(), "{}\n", plain(&deeds.join("\n")))?;
    Ok(sheet::show(&after)?)
}

fn save(path: &Path, before: &Character, after: &Character) -> Result<(), Failure> {
    let name = path.display().to_string();
    let refuse = |why: &str| Failure::input(format!("{name} is left as it was: {why}"));
    let original = String::from_utf8(source::read(path, MAX_BYTES)?)
        .map_err(|_| refuse("save it as UTF-8, and it can be changed in place"))?;
    let text = rewrite_character(&name, &original, before, after, &Disk)
        .ok_or_else(|| refuse("the change cannot be fitted in, so make it by hand"))?;
    source::write(path, text, true)
}

fn offer(character: &Character, library: &Library, json: bool) -> Result<(), Failure> {
    let offers = character.offers(library);
    if json {
        return print_json(&Offers { offers });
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

fn flag(growth: &Growth) -> String {
    let key = growth.kind.key;
    match &growth.argument {
        Argument::Nothing => format!("--{key}"),
        Argument::Amount(amount) => format!("--{key} {amount}"),
        Argument::Stat(stat) => format!("--{key} {stat}"),
        Argument::Name(name) => format!("--{key} {name}"),
    }
}
