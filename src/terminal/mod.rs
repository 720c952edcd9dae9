//! What every command needs of the terminal: styles, bars, progress, and ways to fail.

mod failure;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use textwrap::{Options, WordSeparator, WordSplitter};
use unicode_width::UnicodeWidthStr;

pub(crate) use failure::Failure;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const NOTE: Style = AnsiColor::Yellow.on_default();
pub(crate) const ACCENT: Style = AnsiColor::Cyan.on_default();

/// Standard output, which drops styles under `NO_COLOR` or without a terminal.
pub(crate) fn out() -> impl Write {
    anstream::stdout().lock()
}

/// Parses a count for clap, however it is written: `10000`, `10,000` or `1e4`.
pub(crate) fn count(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        // A comma may be a decimal point, unless three digits follow it.
        let is_grouped = text.split([',', '_']).skip(1).all(|group| group.len() == 3);
        let number = text.replace([',', '_'], "").parse::<f64>().ok().filter(|_| is_grouped);
        let count = number.filter(|it| it.fract() == 0.0).map(|it| it as u64);
        let (least, most) = (range.start(), range.end());
        count
            .filter(|it| range.contains(it))
            .ok_or(format!("give a whole number from {least} to {most}"))
    }
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<(), Failure> {
    let text = serde_json::to_string_pretty(value).map_err(Failure::other)?;
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Users' text with its control characters made harmless.
pub(crate) fn plain(text: &str) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { '\u{fffd}' } else { c }).collect()
}

/// The width of the widest text, in columns.
pub(crate) fn widest<'a>(texts: impl IntoIterator<Item = &'a str>) -> usize {
    texts.into_iter().map(UnicodeWidthStr::width).max().unwrap_or(0)
}

/// Users' text, made harmless and padded to `width` columns.
pub(crate) fn padded(text: &str, width: usize) -> String {
    let text = plain(text);
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// Text made harmless and folded to the terminal, for a line already `indent` columns along.
pub(crate) fn wrapped(text: &str, indent: usize) -> String {
    let terminal = terminal_size::terminal_size_of(std::io::stdout());
    let width = terminal.map_or(100, |(width, _)| usize::from(width.0).min(100));
    let options = Options::new(width.saturating_sub(indent).max(30))
        .word_separator(WordSeparator::AsciiSpace)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(&plain(text), options).join(&format!("\n{:indent$}", ""))
}

/// A bar that fills `share` of `width` columns, to an eighth of a column, padded to `width`.
pub(crate) fn bar(share: f64, width: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * (width * 8) as f64).round() as usize;
    padded(&("█".repeat(eighths / 8) + EIGHTHS[eighths % 8]), width)
}

/// A progress bar on standard error, drawn only on a terminal and only once work has gone on a
/// while. It goes when it is dropped.
pub(crate) struct Progress(ProgressBar);

impl Progress {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:32.cyan} {percent}%, {eta} to go");
        Self(ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar())))
    }

    pub(crate) fn show(&self, done: u64, total: u64) {
        if self.0.elapsed() > Duration::from_millis(300) {
            self.0.set_length(total);
            self.0.set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
