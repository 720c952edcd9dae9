//! Finds a sheet's headings, and what each column means.

use std::collections::BTreeSet;

use fracas_engine::spelling::{clipped, fold};
use fracas_games::GameId;

use super::grid::{Cell, Row, Sheet, WIDEST, letters};
use super::headings::{self, Headings, Meaning, is_list};
use super::{Column, ColumnChoice};
use crate::check::accepts;
use crate::vocabulary::{Field, Shape};

/// How many filled rows may stand above the headings.
const MAX_TITLE_ROWS: usize = 50;

pub(super) struct Header<'a> {
    pub(super) score: usize,
    pub(super) game: GameId,
    pub(super) is_game_in_doubt: bool,
    /// The one or two rows that it takes up, or none if the table starts with a creature.
    pub(super) rows: &'a [Row],
    /// The rows after it.
    pub(super) body: &'a [Row],
    /// In the order of their columns.
    pub(super) headings: Vec<Heading<'a>>,
}

pub(super) struct Heading<'a> {
    pub(super) column: usize,
    /// Empty over a column that has cells, but no heading.
    pub(super) text: &'a str,
    pub(super) meaning: Option<Meaning>,
    /// The place among the choices of the one that says what it means.
    pub(super) choice: Option<usize>,
}

impl Heading<'_> {
    pub(super) fn field(&self) -> Option<&'static Field> {
        self.meaning.map(|meaning| meaning.field)
    }
}

impl<'a> Header<'a> {
    /// The first row that has two keys, as the game that explains it best reads it.
    pub(super) fn find(
        sheet: &'a Sheet,
        preferred: Option<GameId>,
        choices: &[ColumnChoice],
    ) -> Option<Self> {
        let (header, is_game_in_doubt) = headings::likeliest(preferred, |words| {
            let reader = Reader { sheet, words: &words, choices };
            let header = reader
                .by_words()
                .or_else(|| reader.widest().filter(|it| it.has_two_keys(|_| true)))?;
            Some((header.score + usize::from(header.has_its_game()), header))
        })?;
        Some(Self { is_game_in_doubt, ..header })
    }

    /// The row that is most like headings, for someone to say what they mean.
    pub(super) fn unexplained(
        sheet: &'a Sheet,
        game: GameId,
        choices: &[ColumnChoice],
    ) -> Option<Self> {
        Reader { sheet, words: &Headings::of(game), choices }.widest()
    }

    pub(super) fn column_of(&self, key: &str) -> Option<usize> {
        let has_key = |heading: &&Heading| heading.field().is_some_and(|field| field.key == key);
        self.headings.iter().find(has_key).map(|heading| heading.column)
    }

    pub(super) fn field_at(&self, column: usize) -> Option<&'static Field> {
        let found = self.headings.binary_search_by_key(&column, |heading| heading.column);
        self.headings[found.ok()?].field()
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = Column> {
        let words: Vec<String> = self.headings.iter().map(|it| fold(&clipped(it.text))).collect();
        self.headings.iter().enumerate().map(move |(index, it)| {
            let word = &words[index];
            let is_alone =
                !word.is_empty() && words.iter().filter(|other| *other == word).count() == 1;
            let (letters, text) = (letters(it.column), clipped(it.text).replace('\n', " "));
            Column {
                id: if is_alone { text.clone() } else { letters.clone() },
                heading: if text.is_empty() { format!("column {letters}") } else { text },
                key: it.field().map(|field| field.key.clone()),
            }
        })
    }

    fn has_two_keys(&self, counts: impl Fn(&Heading) -> bool) -> bool {
        let fields = || self.headings.iter().filter(|it| counts(it)).filter_map(Heading::field);
        let first = fields().next();
        // "Fearless, dreadful" is a line of a stat block.
        fields().any(|field| first.is_some_and(|first| field.key != first.key))
            && fields().any(|field| !matches!(field.shape, Shape::Flag))
    }

    /// Whether the first creature has this game in a `game` column.
    fn has_its_game(&self) -> bool {
        let cell = self.column_of("game").and_then(|column| self.body.first()?.cell(column));
        cell.is_some_and(|cell| GameId::named(&cell.text) == Some(self.game))
    }
}

/// Reads a sheet's rows as headings in one game's words.
struct Reader<'a, 'b> {
    sheet: &'a Sheet,
    words: &'b Headings,
    choices: &'b [ColumnChoice],
}

impl<'a> Reader<'a, '_> {
    fn by_words(&self) -> Option<Header<'a>> {
        // Every row has a column B, so a choice by letters says nothing of which is the heading.
        let is_worded = |it: &Heading| it.choice.is_none_or(|at| self.choices[at].is_for(it.text));
        let found = (0..self.sheet.rows.len().min(MAX_TITLE_ROWS))
            .map(|index| self.at(index, &[]))
            .enumerate()
            .filter(|(_, header)| header.has_two_keys(is_worded));
        let (index, header) = found.min_by_key(|(_, header)| header.column_of("name").is_none())?;
        Some(self.at(index, &header.unheaded()))
    }

    /// The first row that is about as wide as any.
    fn widest(&self) -> Option<Header<'a>> {
        let rows = self.sheet.rows.iter().take(MAX_TITLE_ROWS);
        let mut widths = rows.map(|row| row.own_cells().count());
        let most = widths.clone().max().filter(|&most| most > 1)?;
        let index = widths.position(|width| 4 * width >= 3 * most)?;
        Some(self.at(index, &self.at(index, &[]).unheaded()))
    }

    /// The header that starts at a row, with these columns besides those that it heads.
    fn at(&self, index: usize, unheaded: &[usize]) -> Header<'a> {
        let rows = &self.sheet.rows[index..];
        let lower = rows.get(1).filter(|lower| self.is_second_row(&rows[0], lower));
        let mut texts: Vec<(usize, &str)> = (lower.into_iter().chain([&rows[0]]))
            .flat_map(|row| row.cells.iter().take(WIDEST))
            .map(|cell| (cell.column, cell.text.as_str()))
            .chain(unheaded.iter().map(|&column| (column, "")))
            .collect();
        // "Fierce" under "Stats" heads its column, and so does "Weapons" over "Melee".
        texts.sort_by_cached_key(|&(column, text)| (column, self.words.column(text).is_none()));
        texts.dedup_by_key(|&mut (column, _)| column);
        let headings = self.meanings(&texts);
        let is_creature = headings
            .iter()
            .filter(|it| it.choice.is_some())
            .any(|it| it.field().is_some_and(|field| is_stat(field) && accepts(field, it.text)));
        let (rows, body) =
            rows.split_at(if is_creature { 0 } else { 1 + usize::from(lower.is_some()) });
        let score = headings.iter().filter_map(|it| it.meaning).map(Meaning::score).sum();
        Header { score, game: self.words.game, is_game_in_doubt: false, rows, body, headings }
    }

    /// Whether a row divides the headings above it, as "Fierce" and "Dark" do "Stats".
    fn is_second_row(&self, upper: &Row, lower: &Row) -> bool {
        let meaning = |cell: &Cell| self.words.column(&cell.text);
        let is_name = |cell: &&Cell| meaning(cell).is_some_and(|it| it.field.key == "name");
        let Some(name) = upper.cells.iter().take(WIDEST).find(is_name) else { return false };
        match lower.cell(name.column) {
            Some(below) => below.origin == name.origin,
            None => {
                let cells = || lower.own_cells().take(WIDEST);
                let is_value =
                    |cell: &Cell| meaning(cell).is_none() && cell.text.contains(char::is_numeric);
                cells().any(|cell| meaning(cell).is_some()) && !cells().any(is_value)
            }
        }
    }

    fn meanings(&self, texts: &[(usize, &'a str)]) -> Vec<Heading<'a>> {
        let heads = |choice: &ColumnChoice| texts.iter().any(|(_, text)| choice.is_for(text));
        let is_by_heading: Vec<bool> = self.choices.iter().map(heads).collect();
        let mut headings: Vec<Heading> = (texts.iter())
            .map(|&(column, text)| {
                let choice = (0..self.choices.len()).rfind(|&at| match is_by_heading[at] {
                    true => self.choices[at].is_for(text),
                    false => self.choices[at].column.eq_ignore_ascii_case(&letters(column)),
                });
                let meaning = match choice {
                    Some(at) => self.choices[at].key.as_ref().and_then(|key| self.words.word(key)),
                    None => self.words.column(text),
                };
                Heading { column, text, meaning, choice }
            })
            .collect();
        // Of columns for one value, a chosen one comes first, and then one headed by the key itself.
        let rank = |it: &Heading| Some((it.field()?, (it.choice.is_some(), !it.meaning?.is_alias)));
        let ranks: Vec<_> = headings.iter().filter_map(rank).collect();
        for heading in &mut headings {
            if let Some((field, own)) = rank(heading)
                && !is_list(field)
                && ranks.iter().any(|&(other, rank)| other.key == field.key && rank > own)
            {
                heading.meaning = None;
            }
        }
        headings
    }
}

impl Header<'_> {
    /// The columns that have cells, but no heading.
    fn unheaded(&self) -> Vec<usize> {
        let filled: BTreeSet<usize> = (self.body.iter().flat_map(Row::own_cells))
            .map(|cell| cell.column)
            .filter(|&column| column <= WIDEST)
            .collect();
        filled
            .into_iter()
            .filter(|&column| self.headings.iter().all(|it| it.column != column))
            .collect()
    }
}

impl ColumnChoice {
    fn is_for(&self, heading: &str) -> bool {
        let word = fold(&self.column);
        !word.is_empty() && (word == fold(heading) || word == fold(&clipped(heading)))
    }
}

fn is_stat(field: &Field) -> bool {
    matches!(field.shape, Shape::Number { .. } | Shape::Choice { .. })
}
