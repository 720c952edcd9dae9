//! Charts as SVG. Places are given in percent, so a chart fits any width and its text never shrinks.

use maud::{Markup, html};

use super::{Chart, Histogram, Series};
use crate::studies::wording::Unit;

/// The most labels that fit along the foot of a chart on a phone.
const LABELS: f64 = 8.0;
/// The least gap between the names at the ends of lines, as a share of the height.
const NAME_GAP: f64 = 0.07;

fn across(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

fn up(share: f64) -> String {
    across(1.0 - share)
}

/// Axes round a plot. `ticks` and `labels` are placed by shares of its height and width.
fn frame(
    (x, y): (&str, &str),
    ticks: impl Iterator<Item = (f64, String)>,
    labels: impl Iterator<Item = (f64, String)>,
    named: bool,
    plot: Markup,
) -> Markup {
    let mut next = f64::MIN;
    let labels = labels.filter(|(at, label)| {
        let fits = *at >= next;
        if fits {
            next = at + (0.8 / LABELS).max(0.03 * label.chars().count() as f64) - 1e-9;
        }
        fits
    });
    html! {
        figure.chart.named[named] {
            figcaption { (y) }
            svg role="img" aria-label={ (y) ", by " (x) } {
                @for (at, label) in ticks {
                    line.level x2="100%" y1=(up(at)) y2=(up(at)) {}
                    text.tick x="-8" y=(up(at)) dy="0.35em" text-anchor="end" { (label) }
                }
                @for (at, label) in labels {
                    text.tick x=(across(at)) y="100%" dy="20" text-anchor="middle" { (label) }
                }
                text.axis x="50%" y="100%" dy="40" text-anchor="middle" { (x) }
                (plot)
            }
        }
    }
}

impl Chart {
    pub(super) fn svg(&self) -> Markup {
        let numbers: Option<Vec<f64>> = self.values.iter().map(|value| value.as_f64()).collect();
        let in_order = numbers.filter(|numbers| numbers.is_sorted());
        let places =
            in_order.unwrap_or_else(|| (0..self.values.len()).map(|it| it as f64).collect());
        let (first, last) = (places[0], places[places.len() - 1]);
        let place =
            |it: &f64| if last > first { 0.03 + 0.94 * (it - first) / (last - first) } else { 0.5 };
        let places: Vec<f64> = places.iter().map(place).collect();
        let plot = html! {
            @if let Some(target) = self.target {
                line.target x2="100%" y1=(up(target)) y2=(up(target)) {}
                @let falls = self.series[0].chances.last().is_some_and(|it| it.value < target);
                text.aim x=(if falls { "100%" } else { "0" }) y=(up(target)) dy="-6"
                    text-anchor=(if falls { "end" } else { "start" }) { "target" }
            }
            @for (nth, (series, height)) in self.series.iter().zip(self.name_heights()).enumerate() {
                g class={ "series series-" (nth % 4) } {
                    (self.line(series, &places))
                    text.name x="100%" dx="4" y=(up(height)) dy="0.35em" { (series.name) }
                }
            }
        };
        let ticks = (0..=4).map(|nth| (f64::from(nth) / 4.0, format!("{}%", nth * 25)));
        let labels = places.iter().enumerate().map(|(index, &at)| (at, self.label(index)));
        frame((&self.x, self.y), ticks, labels, self.series.len() > 1, plot)
    }

    fn line(&self, series: &Series, places: &[f64]) -> Markup {
        let points = || places.iter().zip(&series.chances);
        let corner = |x: f64, y: f64| format!("{x:.4},{:.4} ", 1.0 - y.clamp(0.0, 1.0));
        let line: String = points().map(|(&x, it)| corner(x, it.value)).collect();
        let above = points().map(|(&x, it)| corner(x, it.high));
        let band: String = above.chain(points().rev().map(|(&x, it)| corner(x, it.low))).collect();
        html! {
            svg viewBox="0 0 1 1" preserveAspectRatio="none" {
                polygon.band points=(band) {}
                polyline.line points=(line) {}
            }
            @for (index, (&x, chance)) in points().enumerate() {
                @let (cx, cy) = (across(x), up(chance.value));
                circle.point cx=(cx) cy=(cy) r="3.5" {
                    title { (self.label(index)) ": " (chance.words(Unit::Chance)) }
                }
                @if self.marked == Some(index) {
                    circle.ring cx=(cx) cy=(cy) r="9" {}
                    @let left = x > 0.6;
                    text.callout x=(cx) y=(cy) dx=(if left { -14 } else { 14 }) dy="-10"
                        text-anchor=(if left { "end" } else { "start" })
                    { (self.label(index)) ": " (Unit::Chance.amount(chance.value)) }
                }
            }
        }
    }

    /// Where each line's name goes: at its end, or a little above if another is in the way.
    fn name_heights(&self) -> Vec<f64> {
        let end = |series: &Series| series.chances.last().map_or(0.0, |it| it.value);
        let mut heights: Vec<f64> = self.series.iter().map(end).collect();
        let mut order: Vec<usize> = (0..heights.len()).collect();
        order.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
        for pair in order.windows(2) {
            heights[pair[1]] = heights[pair[1]].max(heights[pair[0]] + NAME_GAP);
        }
        heights
    }
}

impl Histogram {
    pub(super) fn svg(&self) -> Markup {
        let tallest = self.bars.iter().map(|bar| bar.1 * 100.0).fold(1.0, f64::max);
        let step = [1, 2, 5, 10, 20].into_iter().find(|&step| f64::from(step * 5) >= tallest);
        let step = f64::from(step.unwrap_or(20));
        let steps = (tallest / step).ceil();
        let width = 1.0 / self.bars.len() as f64;
        let plot = html! {
            @for (index, (label, share)) in self.bars.iter().enumerate() {
                @let height = share * 100.0 / (steps * step);
                rect.column x=(across((index as f64 + 0.08) * width)) width=(across(width * 0.84))
                    y=(up(height)) height=(across(height)) rx="2"
                { title { (label) ": " (Unit::Chance.amount(*share)) } }
            }
        };
        let ticks =
            (0..=steps as u32).map(f64::from).map(|nth| (nth / steps, format!("{}%", nth * step)));
        let labels = self
            .bars
            .iter()
            .enumerate()
            .map(|(index, bar)| ((index as f64 + 0.5) * width, bar.0.clone()));
        frame((self.x, self.y), ticks, labels, false, plot)
    }
}

pub(super) fn bar(share: f64) -> Markup {
    html! {
        svg.bar aria-hidden="true" {
            rect.trough width="100%" height="100%" rx="3" {}
            rect.column width=(across(share.clamp(0.0, 1.0))) height="100%" rx="3" {}
        }
    }
}

/// An interval about zero. Its dot is hollow if it is noise.
pub(super) fn whisker([low, value, high]: [f64; 3], significant: bool) -> Markup {
    let at = |change: f64| across(0.5 + change * 0.45);
    html! {
        svg.whisker.noise[!significant] aria-hidden="true" {
            line.zero x1="50%" x2="50%" y1="-3" y2="13" {}
            line.span x1=(at(low)) x2=(at(high)) y1="50%" y2="50%" {}
            circle cx=(at(value)) cy="50%" r="4" {}
        }
    }
}
