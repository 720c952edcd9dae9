//! Steps and sight on random walls, against plain geometry that shares nothing with the crate's.

use fracas_grid::{Barrier, Footprint, Point, Segment, Square, SquareSet, Terrain};

/// In quarters of a square, so that walls often run through centres and corners.
type Quarters = [i64; 2];
type Line = ([Quarters; 2], Barrier);

struct Random(u64);

impl Random {
    fn below(&mut self, bound: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as i64 % bound
    }
}

fn random_lines(random: &mut Random, width: i64, height: i64) -> Vec<Line> {
    let line = |nth| {
        let grain = [1, 2, 4][random.below(3) as usize];
        let from = [width, height].map(|side| random.below(4 * side / grain + 1) * grain);
        let to = [0, 1].map(|axis| (from[axis] + (random.below(7) - 3) * grain).max(0));
        (
            [from, to],
            [Barrier::Wall, Barrier::Wall, Barrier::Window, Barrier::Door(nth)]
                [random.below(4) as usize],
        )
    };
    (0..(width * height / 5) as u8).map(line).collect()
}

fn terrain(width: i64, height: i64, lines: &[Line]) -> Terrain {
    let point = |[x, y]: Quarters| Point::new(x as f64 / 4.0, y as f64 / 4.0);
    let segments =
        lines.iter().map(|&([from, to], barrier)| (Segment(point(from), point(to)), barrier));
    let open = (0..=u8::MAX).filter(|door| door % 2 == 0).collect();
    Terrain::open(width as u8, height as u8).with_lines(segments.collect()).with_doors(open)
}

fn centre(at: Square) -> Quarters {
    [at.x, at.y].map(|it| 4 * i64::from(it) + 2)
}

/// By solving `a + t(b - a) = c + u(d - c)`, or where that has no one answer, by trying the ends.
fn touch([a, b]: [Quarters; 2], [c, d]: [Quarters; 2]) -> bool {
    let less = |p: Quarters, q: Quarters| [p[0] - q[0], p[1] - q[1]];
    let cross = |p: Quarters, q: Quarters| p[0] * q[1] - p[1] * q[0];
    let is_on = |p, [q, r]: [Quarters; 2]| {
        let (to_q, to_r) = (less(q, p), less(r, p));
        cross(to_q, to_r) == 0 && to_q[0] * to_r[0] + to_q[1] * to_r[1] <= 0
    };
    match cross(less(b, a), less(d, c)) {
        0 => is_on(a, [c, d]) || is_on(b, [c, d]) || is_on(c, [a, b]) || is_on(d, [a, b]),
        whole => [less(d, c), less(b, a)]
            .iter()
            .all(|&along| (0..=whole.abs()).contains(&(cross(less(c, a), along) * whole.signum()))),
    }
}

fn blocked(lines: &[Line], from: Square, to: Square, by_windows: bool) -> bool {
    lines.iter().any(|&(ends, barrier)| {
        let blocks = match barrier {
            Barrier::Wall => true,
            Barrier::Window => by_windows,
            Barrier::Door(door) => door % 2 == 1,
        };
        blocks && touch([centre(from), centre(to)], ends)
    })
}

fn each_map(mut check: impl FnMut(&Terrain, &[Line])) {
    let random = &mut Random(1);
    // The last is too large for its sight to be kept.
    for (width, height) in [(7, 5); 60].into_iter().chain([(1, 12), (13, 11), (70, 15)]) {
        let lines = random_lines(random, width, height);
        check(&terrain(width, height, &lines), &lines);
    }
}

#[test]
fn sight_is_mutual_and_is_blocked_by_just_the_lines_that_it_touches() {
    let mut counts = [0; 2];
    each_map(|terrain, lines| {
        for from in terrain.squares().step_by(1 + terrain.area() / 100) {
            for to in terrain.squares().filter(|&to| to != from) {
                let [one, other] = [from, to].map(|at| Footprint { at, size: 1 });
                let is_clear = !blocked(lines, from, to, false);
                assert_eq!(terrain.in_sight(one, other), is_clear, "{from} to {to}: {lines:?}");
                assert_eq!(terrain.in_sight(other, one), is_clear, "{to} to {from}: {lines:?}");
                counts[usize::from(is_clear)] += 1;
            }
        }
    });
    assert!(counts.iter().all(|&count| count > 10_000), "{counts:?}");
}

#[test]
fn a_figure_of_any_size_stands_and_steps_wherever_no_line_is_in_its_way() {
    each_map(|terrain, lines| {
        for (size, at) in
            [1, 2, 3].into_iter().flat_map(|size| terrain.squares().map(move |at| (size, at)))
        {
            let fits = |figure: Footprint| {
                let is_whole = |a: Square| {
                    figure.squares().all(|b| a.distance(b) > 1 || !blocked(lines, a, b, true))
                };
                figure.squares().all(|at| terrain.contains(at)) && figure.squares().all(is_whole)
            };
            let figure = Footprint { at, size };
            assert_eq!(terrain.fits(figure), fits(figure), "size {size} at {at}: {lines:?}");
            if !fits(figure) {
                continue;
            }
            let may_step = |&to: &Square| {
                let mut moves = figure.squares().zip(figure.moved_to(to).squares());
                to != at
                    && fits(figure.moved_to(to))
                    && moves.all(|(a, b)| !blocked(lines, a, b, true))
            };
            let mut expected: Vec<_> =
                terrain.around(Footprint { at, size: 1 }, 1).filter(may_step).collect();
            let mut steps: Vec<_> = terrain.steps(figure).collect();
            [&mut expected, &mut steps].into_iter().for_each(|it| it.sort());
            assert_eq!(steps, expected, "size {size} at {at}: {lines:?}");
        }
    });
}

#[test]
fn what_is_seen_is_what_is_in_sight_and_the_solid_squares_beside_that() {
    each_map(|terrain, lines| {
        let is_solid = |at| blocked(lines, at, at, true);
        let eyes: Vec<_> =
            terrain.squares().filter(|&at| !is_solid(at)).step_by(17).take(3).collect();
        let is_open = |at| !is_solid(at) && eyes.iter().any(|&eye| !blocked(lines, eye, at, false));
        let is_seen = |&at: &Square| {
            is_open(at)
                || (is_solid(at) && terrain.around(Footprint { at, size: 1 }, 1).any(is_open))
        };
        let among = SquareSet::of(terrain, terrain.squares().step_by(2));
        assert!(
            terrain.seen_among(&among, &eyes).iter().eq(among.iter().filter(is_seen)),
            "{lines:?}"
        );
    });
}

#[test]
fn rock_behind_a_line_is_not_seen() {
    let wall = (Segment(Point::new(2.0, 0.0), Point::new(2.0, 1.0)), Barrier::Wall);
    let terrain = Terrain::parse("#.#").unwrap().with_lines(vec![wall]);
    let seen =
        terrain.seen_among(&SquareSet::of(&terrain, terrain.squares()), &[Square::new(1, 0)]);
    assert_eq!(Vec::from_iter(seen.iter().map(|at| at.x)), [0, 1]);
}

#[test]
fn a_doorway_in_a_line_is_a_choke_point_and_a_short_screen_makes_none() {
    let lines = [
        ([[24, 0], [24, 12]], Barrier::Wall),
        ([[24, 16], [24, 28]], Barrier::Wall),
        ([[60, 8], [60, 16]], Barrier::Wall),
    ];
    let terrain = terrain(20, 7, &lines);
    let chokes: Vec<_> = terrain.squares().filter(|&at| terrain.choke(at).is_some()).collect();
    assert_eq!(chokes, [Square::new(5, 3), Square::new(6, 3)]);
}
