//! Problems drawn under the lines that have them.

use std::fmt::{self, Display};
use std::io::Write;

use fracas_rules::files::Problem;
use miette::{
    Diagnostic, GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError,
    MietteSpanContents, Severity, SourceCode, SourceSpan, SpanContents,
};

use crate::terminal::{BAD, NOTE};

/// Prints each on standard error.
pub(crate) fn show(problems: &[Problem]) {
    let handler =
        GraphicalReportHandler::new_themed(GraphicalTheme::unicode()).with_wrap_lines(false);
    let mut err = anstream::stderr().lock();
    for problem in problems {
        let (style, word) = if problem.warning { (NOTE, "warning") } else { (BAD, "error") };
        let mut drawn = String::new();
        if problem.excerpt.is_empty() || handler.render_report(&mut drawn, &Drawn(problem)).is_err()
        {
            drawn = format!("{style}{word}:{style:#} {problem}");
        }
        // With standard error gone, the exit status still tells.
        let _ = writeln!(err, "{drawn}");
    }
}

#[derive(Debug)]
struct Drawn<'a>(&'a Problem);

impl Display for Drawn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.0.warning { "warning: " } else { "" }, self.0.message)
    }
}

impl std::error::Error for Drawn<'_> {}

impl Diagnostic for Drawn<'_> {
    fn severity(&self) -> Option<Severity> {
        Some(if self.0.warning { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        (!self.0.mend.is_empty()).then(|| Box::new(&self.0.mend) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new([LabeledSpan::underline(self.0.mark.clone())].into_iter()))
    }
}

/// The excerpt is all the source that there is, and it knows its own line.
impl SourceCode for Drawn<'_> {
    fn read_span<'a>(
        &'a self,
        _: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let Problem { file, excerpt, line, column, .. } = self.0;
        let (line, column) = (line.saturating_sub(1), column.saturating_sub(1));
        let (data, span) = (excerpt.as_bytes(), (0..excerpt.len()).into());
        Ok(Box::new(MietteSpanContents::new_named(file.clone(), data, span, line, column, 1)))
    }
}
