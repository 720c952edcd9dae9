//! A presentation as HTML: for the table's pages, or as a page that needs nothing else.

use fracas_games::GameId;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Button, Cell, FightLog, HeatMap, Presentation, STYLES, Table, chart};

const PAGE_STYLES: &str = include_str!("page.css");
/// Steps of colour in a heat map, after the palest.
const SHADES: f64 = 10.0;

impl Presentation {
    /// For a page that has [`STYLES`], and that acts on `data-use` and `data-replay` buttons.
    pub fn html(&self) -> String {
        html! { article.exhibit { h2.title { (self.title) } (self.body(true)) } }.into_string()
    }

    /// A whole page, which loads nothing and runs no script.
    pub fn page(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en-GB" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) }
                    style { (PreEscaped(PAGE_STYLES)) (PreEscaped(STYLES)) }
                }
                body {
                    main.exhibit {
                        header { p.kicker { "Playtest report" } h1.title { (self.title) } }
                        (self.body(false))
                    }
                    footer {
                        "Made with Fracas " (env!("CARGO_PKG_VERSION")) ", which is unofficial. "
                        (publishers()) ". These figures rest on Fracas's own "
                        "tactics, and on its rulings and creatures where the authors give none."
                    }
                }
            }
        };
        page.into_string()
    }

    fn body(&self, live: bool) -> Markup {
        html! {
            @for block in &self.blocks {
                @match block {
                    Block::Heading(text) => h2 { (text) },
                    Block::Finding(text) => p.finding { (text) },
                    Block::Text(text) => p { (text) },
                    Block::Note(text) => p.note { (text) },
                    Block::Figures(figures) => dl.figures {
                        @for (label, figure) in figures { div { dt { (label) } dd { (with_margin(figure)) } } }
                    },
                    Block::Table(table) => (table.html(live)),
                    Block::Chart(chart) => (chart.svg()),
                    Block::Histogram(histogram) => (histogram.svg()),
                    Block::HeatMap(heat) => (heat.html()),
                    Block::LossMap(map) => (map.html()),
                    Block::FightLog(log) => (log.html(live)),
                    Block::Source(text) => details { summary { "The encounter's file" } pre { (text) } },
                }
            }
        }
    }
}

/// "One game is published here, and another there".
fn publishers() -> String {
    let credit = |(nth, game): (usize, &GameId)| {
        let verb = if nth == 0 { " is published" } else { "" };
        format!("{}{verb} {}", game.title(), game.content().published)
    };
    GameId::ALL.iter().enumerate().map(credit).collect::<Vec<_>>().join(", and ")
}

/// A figure, with any margin in smaller type.
fn with_margin(text: &str) -> Markup {
    match text.split_once(" ±") {
        Some((figure, margin)) => html! { (figure) " " small { "±" (margin) } },
        None => html! { (text) },
    }
}

/// Lets something that is too wide for a phone be scrolled, by keys as well.
fn scrolling(label: &str, content: Markup) -> Markup {
    html! { div.scroll tabindex="0" role="group" aria-label=(label) { (content) } }
}

impl Table {
    fn html(&self, live: bool) -> Markup {
        let has_buttons = live && self.rows.iter().any(|row| row.button.is_some());
        let table = html! {
            table {
                thead { tr {
                    @for (column, title) in self.columns.iter().enumerate() {
                        @if title.is_empty() { td {} }
                        @else { th.amount[self.is_numeric(column)] scope="col" { (title) } }
                    }
                    @if has_buttons { td {} }
                } }
                tbody { @for row in &self.rows {
                    tr.marked[row.mark.is_some()] {
                        @for (column, cell) in row.cells.iter().enumerate() {
                            (cell.html(row.mark.filter(|_| column == 0)))
                        }
                        @if let Some(button) = row.button.filter(|_| live) { td.act { (button.html()) } }
                    }
                } }
            }
        };
        scrolling(self.columns.iter().find(|it| !it.is_empty()).map_or("", String::as_str), table)
    }
}

impl Cell {
    fn html(&self, mark: Option<&str>) -> Markup {
        let drawn = |text: &str, picture: Markup| {
            html! { td.drawn { div { span { (with_margin(text)) } (picture) } } }
        };
        match self {
            Self::Empty => html! { td {} },
            Self::Text(text) => {
                html! { td { (text) @if let Some(mark) = mark { small.mark { " ◂ " (mark) } } } }
            }
            Self::Number(text) => html! {
                td.amount { @if let Some(mark) = mark { small.mark { (mark) " ▸ " } } (with_margin(text)) }
            },
            Self::Bar { share, text } => drawn(text, chart::bar(*share)),
            &Self::Change { low, value, high, significant, ref text } => {
                drawn(text, chart::whisker([low, value, high], significant))
            }
        }
    }
}

impl Button {
    fn html(self) -> Markup {
        match self {
            Self::Use(index) => {
                html! { button.button.small type="button" data-use=(index) { "Use" } }
            }
            Self::Replay(fight) => html! {
                button.button.small type="button" data-replay=(fight) { "Replay on the table" }
            },
        }
    }
}

impl HeatMap {
    fn html(&self) -> Markup {
        let table = html! {
            table.heat {
                thead { tr { td {} @for column in &self.columns { th scope="col" { (column) } } } }
                tbody { @for (name, shares) in &self.rows {
                    tr {
                        th scope="row" { (name) }
                        @for share in shares {
                            @match share {
                                Some(share) => td class={ "shade-" ((share * SHADES).round()) } {
                                    ((share * 100.0).round())
                                },
                                None => td { "–" },
                            }
                        }
                    }
                } }
            }
        };
        html! { figure { figcaption { (self.caption) } (scrolling(&self.caption, table)) } }
    }
}

impl FightLog {
    fn html(&self, live: bool) -> Markup {
        html! {
            details {
                summary { b { (self.title) } " " span { (self.summary) } }
                @if live { p { (self.button.html()) } }
                ol.log {
                    @for line in &self.lines {
                        li class=[line.kind.emphasis()] { (line.text) }
                    }
                    @if self.untold > 0 { li { "It goes on for " (self.untold) " more lines." } }
                }
            }
        }
    }
}
