//! Problems drawn under the lines that have them.

use std::io::{self, Write};

use fracas_files::Problem;
use unicode_width::UnicodeWidthChar;

use crate::terminal::{ACCENT, BAD, DIM, NOTE};

// Each is one escape sequence, as releases have printed it, where a `Style` would write several.
const PLACE: &str = "\x1b[36;1;4m";
const MARK: &str = "\x1b[35;1m";
const RESET: &str = "\x1b[0m";

/// Prints each on standard error.
pub(crate) fn show(problems: &[Problem]) {
    let mut err = anstream::stderr().lock();
    // With standard error gone, the exit status still tells.
    let _ = problems.iter().try_for_each(|problem| draw(&mut err, problem));
}

fn draw(out: &mut impl Write, problem: &Problem) -> io::Result<()> {
    let Problem { file, excerpt, message, mend, .. } = problem;
    let (style, word) = if problem.warning { (NOTE, "warning") } else { (BAD, "error") };
    if excerpt.is_empty() {
        return writeln!(out, "{style}{word}:{style:#} {problem}");
    }
    if problem.warning {
        writeln!(out, "  {style}⚠{style:#} {word}: {message}")?;
    } else {
        writeln!(out, "  {style}×{style:#} {message}")?;
    }
    let (line, column) = (problem.line.max(1), problem.column.max(1));
    let margin = " ".repeat(line.to_string().len() + 2);
    writeln!(out, "{margin}╭─[{PLACE}{file}:{line}:{column}{RESET}]")?;
    writeln!(out, " {DIM}{line}{DIM:#} │ {excerpt}")?;
    if problem.mark.start < excerpt.len() {
        writeln!(out, "{margin}· {MARK}{}{RESET}", underline(problem))?;
    }
    writeln!(out, "{margin}╰────")?;
    if !mend.is_empty() {
        writeln!(out, "{ACCENT}  help: {ACCENT:#}{mend}")?;
    }
    writeln!(out)
}

/// A line under the fault, or an arrow to where something is missing.
fn underline(Problem { excerpt, mark, .. }: &Problem) -> String {
    let width = |text: &str| text.chars().filter_map(UnicodeWidthChar::width).sum::<usize>();
    let (before, fault) = (&excerpt[..mark.start], &excerpt[mark.clone()]);
    let line = if fault.is_empty() { "▲".to_owned() } else { "─".repeat(width(fault).max(1)) };
    " ".repeat(width(before)) + &line
}
