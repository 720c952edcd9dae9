//! A map, shaded by the life that the heroes lose on each square.

use fracas_engine::view::{ObjectKind, Scene};
use fracas_engine::{Point, Square};
use maud::{Markup, html};

use crate::studies::report::SquareLoss;

/// The radius of the ring on the square with most falls.
const LARGEST_RING: f64 = 0.42;
/// Of the numbers along one edge.
const MOST_LABELS: usize = 24;

/// It always comes with a table of its worst squares, so a terminal can do without it.
pub struct LossMap {
    pub(in crate::studies) rows: Vec<String>,
    pub(in crate::studies) scene: Option<Scene>,
    pub(in crate::studies) losses: Vec<SquareLoss>,
}

impl LossMap {
    pub(super) fn html(&self) -> Markup {
        let (width, height) = (self.rows.first().map_or(0, String::len), self.rows.len());
        let most = |part: fn(&SquareLoss) -> f64| {
            self.losses.iter().map(part).fold(f64::MIN_POSITIVE, f64::max)
        };
        let (most_life, most_falls) = (most(|it| it.life), most(|it| it.falls));
        let squares = |mark: char| -> String {
            let all = self
                .rows
                .iter()
                .enumerate()
                .flat_map(|(y, row)| row.match_indices(mark).map(move |it| (it.0, y)));
            all.map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect()
        };
        let line =
            |[from, to]: &[Point; 2]| format!("M{} {}L{} {}", from.x(), from.y(), to.x(), to.y());
        let middle = |at: Square| [at.x, at.y].map(|it| f64::from(it) + 0.5);
        html! {
            figure.loss-map {
                svg viewBox={ "-1 -1 " (width + 1) ".2 " (height + 1) ".2" } role="img" aria-label="Where the heroes lose life, and fall" {
                    @let step = width.max(height).div_ceil(MOST_LABELS).max(1);
                    @for x in (0..width).step_by(step) { text x={ (x) ".5" } y="-0.5" { (x) } }
                    @for y in (0..height).step_by(step) { text x="-0.5" y={ (y) ".5" } { (y) } }
                    rect.ground width=(width) height=(height) {}
                    path.rough d=(squares(',')) {}
                    path.water d=(squares('~')) {}
                    path.rock d=(squares('#')) {}
                    @for it in &self.losses {
                        // By the root, or all but the worst square would be too faint to see.
                        rect.life x=(it.at.x) y=(it.at.y) width="1" height="1" fill-opacity={ (format!("{:.2}", (it.life / most_life).sqrt())) } {
                            title { (it.at) ": " (format!("{:.2} life and {:.2} falls a fight", it.life, it.falls)) }
                        }
                    }
                    @if let Some(scene) = &self.scene {
                        path.wall d=(scene.walls.iter().map(line).collect::<String>()) {}
                        path.window d=(scene.windows.iter().map(line).collect::<String>()) {}
                        path.door d=(scene.doors.iter().map(|it| line(&[it.from, it.to])).collect::<String>()) {}
                        @for (it, at) in scene.objects.iter().filter(|it| it.kind == ObjectKind::Trap).filter_map(|it| Some((it, it.at?))) {
                            rect.trap x=(at.x) y=(at.y) width=(it.size) height=(it.size) { title { (it.name) } }
                        }
                    }
                    @for it in self.losses.iter().filter(|it| it.falls > most_falls / 50.0) {
                        @let [x, y] = middle(it.at);
                        circle.falls cx=(x) cy=(y) r=(format!("{:.2}", LARGEST_RING * (it.falls / most_falls).sqrt())) {}
                    }
                }
                figcaption { "The redder a square, the more life is lost on it. The larger a dot, the more fall there. A mob counts at its middle, and traps are dashed." }
            }
        }
    }
}
