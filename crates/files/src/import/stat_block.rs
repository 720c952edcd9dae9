//! Stat blocks as blogs print them: a name, and then stats on one line or many.

mod line;
mod unwrap;

use std::sync::Arc;

use fracas_engine::spelling::clipped;
use fracas_games::GameId;

use super::grid::Spot;
use super::headings;
use super::headings::{Headings, is_list};
use super::record::{Reading, Record, Stated};
use super::typography::as_typed;
use crate::limits::MEGABYTE;
use crate::source::{Problem, Problems};
use crate::vocabulary::Field;
use line::{Line, lone_key};
use unwrap::{Joined, Printed, unwrap};

const MAX_BYTES: usize = MEGABYTE;
/// How far back in a block a stat is looked for, to tell whether it has come again.
const MAX_STATS: usize = 64;

/// Nothing, if the text has no stats.
pub(super) fn read(
    name: &str,
    text: &str,
    wanted: Option<GameId>,
) -> Result<Option<Reading>, Problems> {
    if text.len() > MAX_BYTES {
        let message = "this has no row of headings, and passes the limit of 1 MB for stat blocks";
        return Err(Problem::new(name, message, "paste fewer at a time").into());
    }
    let printed: Vec<Printed> = as_typed(text).lines().map(without_markup).collect();
    let found = headings::likeliest(wanted, |headings| {
        let lines = unwrap(&printed, &headings);
        let stats = lines
            .iter()
            .flat_map(|line| Line::read(&line.text, &headings).stats)
            .filter(|stat| !stat.value.is_empty());
        let score: usize = stats.map(|stat| stat.meaning.score()).sum();
        (score > 0).then_some((score, (headings, lines)))
    });
    let Some(((headings, lines), is_game_in_doubt)) = found else { return Ok(None) };
    match wanted {
        Some(wanted) if wanted != headings.game => {
            return Err(headings::wrong_game(name, headings.game, wanted));
        }
        None if is_game_in_doubt => return Err(headings::which_game(name)),
        _ => {}
    }
    let mut blocks = Blocks {
        file: name.into(),
        reading: Reading::new(headings.game),
        headings,
        prose: Vec::new(),
        open: None,
    };
    lines.iter().for_each(|line| blocks.take(line));
    blocks.pass_over(blocks.prose.len());
    blocks.close();
    Ok(Some(blocks.reading))
}

/// Without Markdown's headings, bullets and emphasis. `Fierce **` keeps its dots.
fn without_markup(line: &str) -> Printed {
    if is_bullets(line.trim()) {
        return Printed { text: line.trim().to_owned(), has_bullet: false };
    }
    let has_bullet = ["- ", "* ", "•"].iter().any(|mark| line.trim_start().starts_with(mark));
    let is_bold = |mark| {
        line.split(mark).skip(1).step_by(2).any(|bold: &str| bold.starts_with(char::is_alphabetic))
    };
    let line = ["**", "__"]
        .into_iter()
        .filter(|&mark| is_bold(mark))
        .fold(line.to_owned(), |line, mark| line.replace(mark, ""));
    let bare =
        line.trim_start_matches(|c: char| c.is_whitespace() || "#>-*•=_|".contains(c)).trim_end();
    let is_italic = line[..line.find(bare).unwrap_or(0)].ends_with(['*', '_']);
    let text = if is_italic { bare.replace(['*', '_'], "") } else { bare.to_owned() };
    Printed { text, has_bullet }
}

/// Under a key they are its dots, and elsewhere an ornament.
fn is_bullets(text: &str) -> bool {
    text.chars().all(|c| c == '•')
}

struct Blocks<'a> {
    file: Arc<str>,
    headings: Headings,
    reading: Reading,
    /// The lines since the last stat, blank ones too, each with its number.
    prose: Vec<(usize, &'a str)>,
    open: Option<Record>,
}

impl<'a> Blocks<'a> {
    fn spot(&self, row: usize, column: usize) -> Spot {
        Spot { file: self.file.clone(), row, column, is_cell: false }
    }

    fn take(&mut self, joined: &'a Joined) {
        let (row, line) = (joined.row(), Line::read(&joined.text, &self.headings));
        if line.stats.is_empty() {
            return self.prose.push((row, if is_bullets(line.before) { "" } else { line.before }));
        }
        let has = |field: &Field| {
            self.open
                .iter()
                .flat_map(|open| &open.stated)
                .take(MAX_STATS)
                .any(|s| s.field.key == field.key)
        };
        let fields = || line.stats.iter().map(|stat| stat.meaning.field);
        let repeats = fields().any(|field| !is_list(field) && has(field));
        let title = self.title().filter(|_| !fields().any(|field| field.key == "name"));
        // A subheading in the middle of a block has no blank line above it.
        let stands_apart = title.is_some_and(|at| {
            at > 0
                && self.prose[at - 1].1.is_empty()
                && lone_key(self.prose[at].1, &self.headings).is_none()
        });
        let own_name = line.before.trim_matches(|c: char| !c.is_alphanumeric() && c != ')');
        if !own_name.is_empty() {
            self.start(row, Some(own_name));
        } else if self.open.is_none() || repeats || stands_apart {
            self.start_at(title, row);
        }
        self.pass_over(self.prose.len());
        let spot_of = |part: &str| {
            let (row, column) = joined.place(part);
            self.spot(row, column)
        };
        let stated: Vec<Stated> = (line.stats.iter().filter(|stat| !stat.value.is_empty()))
            .map(|stat| Stated {
                field: stat.meaning.field,
                text: stat.value.to_owned(),
                spot: spot_of(stat.value),
            })
            .collect();
        let strays: Vec<Problem> =
            line.strays.iter().map(|stray| stray_problem(&spot_of(stray), stray)).collect();
        strays.into_iter().for_each(|problem| self.reading.note(problem));
        if let Some(open) = &mut self.open {
            open.stated.extend(stated);
        }
    }

    /// Which line of the prose is most like a name: short, no sentence, and best in capitals.
    fn title(&self) -> Option<usize> {
        let is_short = |text: &str| {
            (1..=8).contains(&text.split_whitespace().count()) && !text.ends_with(['.', '!', '?'])
        };
        let is_capitalised = |text: &str| {
            text.split_whitespace()
                .all(|word| word.len() <= 3 || !word.starts_with(char::is_lowercase))
        };
        let short = self
            .prose
            .iter()
            .enumerate()
            .filter(|(_, (_, text))| is_short(text) && !text.starts_with('('));
        let names = short.filter(|(_, (_, text))| {
            !text.contains(": ")
                && !["stats", "statistics"].contains(&fracas_engine::spelling::slug(text).as_str())
        });
        let is_key = |text| lone_key(text, &self.headings).is_some_and(|it| it.field.key != "name");
        names.max_by_key(|(_, (_, text))| (!is_key(text), is_capitalised(text))).map(|(at, _)| at)
    }

    /// Starts a creature at a line of the prose. The lines after it are its description.
    fn start_at(&mut self, title: Option<usize>, row: usize) {
        let Some(title) = title else { return self.start(row, None) };
        self.pass_over(title);
        let prose = std::mem::take(&mut self.prose);
        let (row, name) = prose[0];
        self.start(row, Some(name.trim_end_matches([':', ' ', '#'])));
        let about: Vec<&str> =
            prose[1..].iter().map(|&(_, text)| text).filter(|text| !text.is_empty()).collect();
        self.state("description", row + 1, &about.join(" "));
    }

    fn start(&mut self, row: usize, name: Option<&str>) {
        self.close();
        self.open = Some(Record { spot: self.spot(row, 1), stated: Vec::new() });
        self.state("name", row, name.unwrap_or(""));
    }

    fn state(&mut self, key: &str, row: usize, text: &str) {
        let spot = self.spot(row, 1);
        if let (Some(open), Some(meaning), false) =
            (&mut self.open, self.headings.word(key), text.is_empty())
        {
            open.stated.push(Stated { field: meaning.field, text: text.to_owned(), spot });
        }
    }

    fn close(&mut self) {
        if let Some(record) = self.open.take() {
            self.reading.add(record);
        }
    }

    /// Drops the first lines of the prose, and says so.
    fn pass_over(&mut self, lines: usize) {
        for (row, text) in
            self.prose.drain(..lines).filter(|(_, text)| !text.is_empty()).collect::<Vec<_>>()
        {
            let problem = passed_over(&self.spot(row, 1), text);
            self.reading.note(problem);
        }
    }
}

fn passed_over(spot: &Spot, text: &str) -> Problem {
    spot.warning(format!("`{}` is passed over", clipped(text)), "")
}

/// A second number after a stat could be its value as well as the first.
fn stray_problem(spot: &Spot, text: &str) -> Problem {
    if text
        .trim_start_matches(['d', 'D'])
        .chars()
        .all(|c| c.is_ascii_digit() || c.is_whitespace() || c == ',')
    {
        return spot.error(
            format!("`{}` belongs to no stat", clipped(text)),
            "put a stat's name before it, or remove it",
        );
    }
    passed_over(spot, text)
}
