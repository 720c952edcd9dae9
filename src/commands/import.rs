//! `fracas import`

mod map;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fracas_engine::words::counted;
use fracas_files::import::{self, ColumnChoice, Import, Layout, Options, Refusal};
use fracas_files::uvtt;
use fracas_games::GameId;

use super::source;
use crate::terminal;
use crate::terminal::{BOLD, DIM, Failure, padded, plain, widest};

/// The widest that a cell is shown.
const CELL: usize = 36;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A CSV, TSV, xlsx or ods file, stat blocks as text, or a Universal VTT map; - reads standard input
    file: PathBuf,
    /// The game, for a map or if the headings do not tell: pwc or acid-age
    #[arg(long, value_parser = source::game)]
    game: Option<GameId>,
    /// Read only this sheet of a workbook; may be repeated
    #[arg(long = "sheet", value_name = "NAME")]
    sheets: Vec<String>,
    /// Say what a column means, by its heading or letters: Toughness=health, or Size= to ignore it
    #[arg(long = "column", value_name = "HEADING=KEY")]
    columns: Vec<ColumnChoice>,
    /// Write to this file, and not to standard output. A map's picture goes beside it
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, requires = "out")]
    force: bool,
    /// Go the other way: FILE is a pack or a character, and the result is CSV
    #[arg(long, conflicts_with_all = ["game", "sheets", "columns", "json"])]
    export: bool,
    /// Print what was understood as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    if args.export {
        return args.deliver(&export(&args.file)?);
    }
    let is_map = |head: &[u8]| uvtt::has_ending(&args.file.to_string_lossy()) || uvtt::is_map(head);
    let cap = |head: &[u8]| if is_map(head) { uvtt::MAX_BYTES } else { import::MAX_BYTES };
    let bytes = source::read_by_kind(&args.file, cap)?;
    if is_map(&bytes) {
        return map::run(&args, &bytes);
    }
    let options =
        Options { game: args.game, sheets: args.sheets.clone(), columns: args.columns.clone() };
    let import = match import::read(&args.file.display().to_string(), &bytes, &options, None) {
        Ok(import) => import,
        Err(refusal) => {
            if args.json {
                terminal::print_json(&refusal)?;
            }
            source::show(&refusal.problems);
            show_choices(&refusal)?;
            return Err(Failure::Explained);
        }
    };
    if args.out.is_some() || !args.json {
        args.deliver(&import.pack.to_toml())?;
    }
    if args.json {
        return terminal::print_json(&import);
    }
    source::show(&import.warnings);
    match &args.out {
        Some(path) => {
            let mut out = terminal::out();
            show(&mut out, &import)?;
            let path = plain(&path.display().to_string());
            Ok(writeln!(out, "\nWrote {path}. An encounter names it with: packs = [{path:?}]")?)
        }
        None => Ok(show(&mut anstream::stderr().lock(), &import)?),
    }
}

impl Args {
    fn deliver(&self, text: &str) -> Result<(), Failure> {
        match &self.out {
            Some(path) => source::write(path, text, self.force),
            None => Ok(io::stdout().write_all(text.as_bytes())?),
        }
    }
}

/// Says how to choose, where there is a choice that might mend a refusal.
fn show_choices(refusal: &Refusal) -> io::Result<()> {
    let Layout { sheets, columns, .. } = &refusal.layout;
    let mut err = anstream::stderr().lock();
    if sheets.len() > 1 {
        writeln!(err, "{DIM}--sheet NAME reads one of: {}{DIM:#}", plain(&sheets.join(", ")))?;
    }
    let is_one_slip = refusal.problems.len() == 1 && columns.iter().all(|it| it.key.is_some());
    if !columns.is_empty() && !is_one_slip {
        let ids: Vec<&str> = columns.iter().map(|column| column.id.as_str()).collect();
        writeln!(
            err,
            "{DIM}--column HEADING=KEY gives a meaning to one of: {}{DIM:#}",
            plain(&ids.join(", "))
        )?;
    }
    Ok(())
}

fn export(path: &Path) -> Result<String, Failure> {
    let draft = source::open(path, None)?.map_err(source::explain)?;
    let csv = import::export_file(&draft).map_err(source::explain)?;
    csv.ok_or_else(|| Failure::input(format!("{} has no creatures to export", path.display())))
}

fn show(out: &mut impl Write, import: &Import) -> io::Result<()> {
    let shorten = |text: &String| {
        let text = text.replace(['\n', '\t'], " ");
        text.char_indices().nth(CELL).map_or(text.clone(), |(end, _)| format!("{}…", &text[..end]))
    };
    let table: Vec<Vec<String>> =
        import.table().iter().map(|row| row.iter().map(shorten).collect()).collect();
    let widths: Vec<usize> =
        (0..table[0].len()).map(|at| widest(table.iter().map(|row| row[at].as_str()))).collect();
    let read = counted(table.len() as u64 - 1, &format!("{} creature", import.pack.game().title()));
    writeln!(out, "Read {read} from {}.\n", import.format)?;
    for (index, row) in table.iter().enumerate() {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(text, &width)| padded(text, width)).collect();
        let style = if index == 0 { BOLD } else { anstyle::Style::new() };
        writeln!(out, "{style}{}{style:#}", cells.join("  ").trim_end())?;
    }
    let ignored = import.layout.columns.iter().filter(|column| column.key.is_none());
    let ignored: Vec<&str> = ignored.map(|column| column.heading.as_str()).collect();
    if !ignored.is_empty() {
        writeln!(out, "\n{DIM}Ignored columns: {}{DIM:#}", plain(&ignored.join(", ")))?;
    }
    Ok(())
}
