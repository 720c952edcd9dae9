//! The map's searches against slow and plain ones, on seeded random maps.

use std::collections::{BTreeMap, BTreeSet};

use fracas_dice::Roller;
use fracas_engine::fight::Command;
use fracas_testing::{cites, covers};

use crate::table::Table;

type At = (i32, i32);

const WIDTH: i32 = 9;
const HEIGHT: i32 = 7;

struct Map(BTreeMap<At, char>);

fn covered((x, y): At, size: i32) -> impl Iterator<Item = At> {
    (0..size * size).map(move |nth| (x + nth % size, y + nth / size))
}

fn distance(one: At, other: At) -> i32 {
    (one.0 - other.0).abs().max((one.1 - other.1).abs())
}

impl Map {
    fn random(luck: &mut Roller, grounds: &str) -> Self {
        let squares = (0..WIDTH * HEIGHT).map(|nth| (nth % WIDTH, nth / WIDTH));
        let mut ground = || grounds.as_bytes()[luck.pick(grounds.len() as u32) as usize] as char;
        Self(squares.map(|at| (at, ground())).collect())
    }

    fn mark(&self, at: At) -> char {
        self.0.get(&at).copied().unwrap_or('#')
    }

    /// Clears ground for a figure, wherever there is no other.
    fn put(&mut self, luck: &mut Roller, initial: char, size: i32) -> At {
        loop {
            let mut within = |side: i32| luck.pick((side - size + 1) as u32) as i32;
            let at = (within(WIDTH), within(HEIGHT));
            if !covered(at, size).any(|square| self.mark(square).is_alphabetic()) {
                self.0.extend(covered(at, size).map(|square| (square, initial)));
                return at;
            }
        }
    }

    fn drawing(&self) -> String {
        let row = |y| (0..WIDTH).map(|x| self.mark((x, y))).collect::<String>() + "\n";
        (0..HEIGHT).map(row).collect()
    }

    /// Where a move can end, by trying every path. B is the enemy, and M an ally.
    fn ends(&self, from: At, size: i32, speed: i32) -> BTreeSet<At> {
        let any = |at, marks: &str| covered(at, size).any(|it| marks.contains(self.mark(it)));
        let (mut seen, mut open) = (BTreeSet::new(), vec![(from, speed)]);
        while let Some(((x, y), left)) = open.pop() {
            if left >= 0 && seen.insert(((x, y), left)) {
                let steps = covered((x - 1, y - 1), 3)
                    .filter(|&to| !any(to, "#~B") && !any((to.0, y), "#") && !any((x, to.1), "#"));
                open.extend(steps.map(|to| (to, left - 1 - i32::from(any(to, ",")))));
            }
        }
        seen.into_iter().map(|(at, _)| at).filter(|&at| !any(at, "M")).collect()
    }

    /// Walks the line between two centres in steps fine enough to meet every square that it
    /// enters, and every corner that it crosses.
    fn sees(&self, from: At, to: At) -> bool {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let unit = 4 * dx.abs().max(1) * dy.abs().max(1);
        (0..=unit).all(|step| {
            let x = from.0 * unit + unit / 2 + dx * step;
            let y = from.1 * unit + unit / 2 + dy * step;
            let wall = |left, up| self.mark((x / unit - left, y / unit - up)) == '#';
            match (x % unit, y % unit) {
                (0, 0) => !(wall(0, 0) && wall(1, 1) || wall(1, 0) && wall(0, 1)),
                (0, _) | (_, 0) => true,
                _ => !wall(0, 0),
            }
        })
    }

    fn is_beside(&self, at: At, target: char) -> bool {
        covered((at.0 - 1, at.1 - 1), 3).any(|to| self.mark(to) == target && self.sees(at, to))
    }

    fn reaches(&self, from: At, size: i32, target: char, range: i32) -> bool {
        let targets = self.0.iter().filter(|(_, mark)| **mark == target).map(|(at, _)| *at);
        let lines: Vec<_> =
            targets.flat_map(|to| covered(from, size).map(move |from| (from, to))).collect();
        lines.iter().any(|&(from, to)| distance(from, to) <= range)
            && lines.iter().any(|&(from, to)| self.sees(from, to))
    }
}

#[test]
fn legal_squares_are_those_that_some_path_reaches() {
    covers!("movement", "terrain", "grid");
    for seed in 0..300 {
        let luck = &mut Roller::new(seed, 0);
        let mut map = Map::random(luck, ".........,,,~#");
        let (size, speed) = (1 + seed as i32 % 3 / 2, luck.die(6) as i32);
        let from = map.put(luck, 'T', size);
        map.put(luck, 'M', 1);
        map.put(luck, 'B', 2);
        let table = Table::pwc(&format!(
            "map = '''{}'''
            heroes.Tarn = {{ size = {size}, speed = {speed} }}
            heroes.Mira = {{}}
            foes.Brute = {{ size = 2 }}",
            map.drawing()
        ));
        let offered = |words| -> BTreeSet<At> {
            table.offer(words).squares.iter().map(|at| (at.x.into(), at.y.into())).collect()
        };
        let ends = |speed, will_do: &dyn Fn(At) -> bool| -> BTreeSet<At> {
            map.ends(from, size, speed)
                .into_iter()
                .filter(|&at| at != from && will_do(at))
                .collect()
        };
        let beside = |at| map.reaches(at, size, 'B', 1);
        let sighted = map.reaches(from, size, 'B', WIDTH);
        let expected = [
            ends(speed, &|_| true),
            ends(2 * speed, &|at| !beside(from) && !beside(at)),
            ends(2 * speed, &|at| !beside(from) && sighted && beside(at)),
        ];
        assert_eq!(["move", "sprint", "charge"].map(offered), expected, "\n{}", map.drawing());
    }
}

/// The fewest of `enemies` whose reach any path to each square must leave, by trying every path.
fn fewest_provoked(map: &Map, from: At, speed: i32, enemies: &[char]) -> BTreeMap<At, u32> {
    let (mut seen, mut open) = (BTreeSet::new(), vec![(from, speed, 0_u32)]);
    let beside = |at| (0..).zip(enemies).filter(move |&(_, &it)| map.is_beside(at, it));
    let beside: BTreeMap<At, u32> =
        map.0.keys().map(|&at| (at, beside(at).map(|(nth, _)| 1 << nth).sum())).collect();
    while let Some(so_far @ ((x, y), left, provoked)) = open.pop() {
        if left >= 0 && seen.insert(so_far) {
            let clear = |at| map.mark(at) != '#';
            let steps = covered((x - 1, y - 1), 3)
                .filter(|&to| ".,T".contains(map.mark(to)) && clear((to.0, y)) && clear((x, to.1)));
            open.extend(steps.map(|to| {
                let cost = 1 + i32::from(map.mark(to) == ',');
                (to, left - cost, provoked | (beside[&(x, y)] & !beside[&to]))
            }));
        }
    }
    let mut fewest = BTreeMap::new();
    for (at, _, provoked) in seen {
        let least = fewest.entry(at).or_insert(u32::MAX);
        *least = provoked.count_ones().min(*least);
    }
    fewest
}

#[test]
fn a_move_provokes_as_few_as_any_path_could() {
    cites!("pwc.move");
    let mut provoking = 0;
    for seed in 0..40 {
        let luck = &mut Roller::new(seed, 3);
        let mut map = Map::random(luck, "..........,,~#");
        let (from, enemies) = (map.put(luck, 'T', 1), ['A', 'B', 'C']);
        enemies.iter().for_each(|&enemy| _ = map.put(luck, enemy, 1));
        let table = Table::pwc(&format!(
            "map = '''{}'''
            heroes.Tarn = {{ speed = 8 }}
            foes = {{ Adder = {{}}, Brute = {{}}, Crow = {{}} }}",
            map.drawing()
        ));
        let fewest = fewest_provoked(&map, from, 8, &enemies);
        for (to, least) in fewest.into_iter().filter(|&(to, _)| to != from).step_by(3) {
            let mut table = Table { fight: table.fight.clone() };
            table.play(&format!("Tarn: move to {},{}", to.0, to.1));
            let mut asked = 0;
            while table.may("pass") {
                table.fight.apply(Command::Choose { offer: "pass".into(), square: None }).unwrap();
                asked += 1;
            }
            assert_eq!(asked, least, "to {to:?}\n{}", map.drawing());
            provoking += u32::from(least > 0);
        }
    }
    assert!(provoking > 100, "some enemies should often be unavoidable: {provoking}");
}

#[test]
fn close_in_is_offered_whenever_a_move_ends_beside_any_figure() {
    covers!("acid.turn");
    for seed in 0..200 {
        let luck = &mut Roller::new(seed, 4);
        let mut map = Map::random(luck, ".....,,,~##");
        let (from, speed) = (map.put(luck, 'T', 1), 1 + luck.die(3) as i32);
        (0..3).for_each(|_| _ = map.put(luck, 'B', 1));
        let table = Table::acid(&format!(
            "map = '''{}'''
            heroes.Tarn = {{ speed = {speed} }}
            foes.Bandits = {{ mob = 3 }}",
            map.drawing()
        ));
        let beside = |at| map.is_beside(at, 'B');
        let expected = !beside(from) && map.ends(from, 1, speed).into_iter().any(beside);
        assert_eq!(table.may("close in Bandits"), expected, "\n{}", map.drawing());
    }
}

#[test]
fn sight_is_a_clear_line_between_centres_and_is_mutual() {
    covers!("sight");
    let mut blocked = 0;
    for seed in 0..600 {
        let luck = &mut Roller::new(seed, 1);
        let mut map = Map::random(luck, "....,~##");
        let (size, range) = (1 + seed as i32 % 4 / 3, 2 + luck.die(6) as i32);
        let from = map.put(luck, 'T', size);
        map.put(luck, 'B', 1);
        let bow = format!("weapons = [{{ name = 'Bow', range = {range} }}]");
        let mut table = Table::pwc(&format!(
            "map = '''{}'''
            heroes.Tarn = {{ size = {size}, {bow} }}
            foes.Brute = {{ {bow} }}",
            map.drawing()
        ));
        let expected = map.reaches(from, size, 'B', range);
        assert_eq!(table.may("attack Brute"), expected, "\n{}", map.drawing());
        assert_eq!(table.play("Tarn: skip").may("attack Tarn"), expected, "\n{}", map.drawing());
        blocked += u32::from(!expected);
    }
    assert!((150..450).contains(&blocked), "both answers should be common: {blocked}");
}

/// The most figures that can each have a square of their own, by trying every way.
fn most_placed(options: &[Vec<At>], taken: &mut Vec<At>) -> usize {
    let Some((first, rest)) = options.split_first() else { return 0 };
    let mut most = most_placed(rest, taken);
    for &at in first {
        if most < options.len() && !taken.contains(&at) {
            taken.push(at);
            most = most.max(1 + most_placed(rest, taken));
            taken.pop();
        }
    }
    most
}

#[test]
fn as_many_figures_as_can_get_in_range_do() {
    cites!("acid.formation");
    let mut crowded = 0;
    for seed in 0..300 {
        let luck = &mut Roller::new(seed, 2);
        let mut map = Map::random(luck, ".......,,~#");
        let (size, speed) = (1 + seed as i32 % 2, 1 + luck.die(4) as i32);
        map.put(luck, 'B', size);
        map.put(luck, 'M', 1);
        let starts: Vec<_> = (0..6).map(|_| map.put(luck, 'W', 1)).collect();
        let mut table = Table::acid(&format!(
            "map = '''{}'''
            heroes.Warriors = {{ mob = 6, speed = {speed} }}
            heroes.Mira = {{}}
            foes.Bear = {{ size = {size} }}",
            map.drawing()
        ));
        let ends: Vec<Vec<_>> =
            starts.iter().map(|&at| Vec::from_iter(map.ends(at, 1, speed))).collect();
        let among = |will_do: &dyn Fn(&At) -> bool| -> Vec<Vec<At>> {
            ends.iter().map(|all| all.iter().copied().filter(will_do).collect()).collect()
        };
        let in_range = among(&|&at| map.reaches(at, 1, 'B', 1));
        let most = most_placed(&in_range, &mut Vec::new());
        crowded += u32::from(most < in_range.iter().filter(|it| !it.is_empty()).count());
        if table.may("advance Bear") {
            table.play("Warriors: advance Bear");
        }
        assert_eq!(table.offer("attack Bear").in_range.len(), most, "\n{}", map.drawing());

        let squares = table.fighter("Warriors").squares;
        let now: Vec<At> = squares.iter().map(|at| (at.x.into(), at.y.into())).collect();
        let walked = most_placed(&among(&|at| now.contains(at)), &mut Vec::new());
        assert_eq!(walked, 6, "each went no further than its Speed\n{}", map.drawing());
    }
    assert!(crowded > 20, "figures should often want the same squares: {crowded}");
}
