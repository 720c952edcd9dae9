use std::f64::consts::TAU;

use fracas_files::{Draft, Library, NoFiles};
use fracas_games::GameId;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// A map of 8 by 6, parted at `x` by a wall that stops at each side of a portal.
fn parted(x: f64, [top, bottom]: [f64; 2], closed: bool) -> Value {
    let walls = [line(&[[x, 0.0], [x, top]]), line(&[[x, bottom], [x, 6.0]])];
    file(
        [8.0, 6.0],
        json!({ "line_of_sight": walls, "portals": [portal([x, top], [x, bottom], closed)] }),
    )
}

/// Whether the far corners are joined with the doors shut, and with them open.
fn ways(map: &Map) -> [bool; 2] {
    [false, true].map(|open| can_walk(map, open, [0, 0], [7, 5]))
}

#[test]
fn a_map_on_the_grid_is_written_as_it_was_drawn() {
    let mut drawn = parted(4.0, [2.0, 3.0], true);
    // Light is no part of the rules, so no colour is misread and nobody is left in the dark.
    drawn["lights"] = json!([{ "position": point([1.0, 1.0]), "range": 5, "color": "FFeccd8b" }]);
    drawn["environment"] = json!({ "baked_lighting": true, "ambient_light": "ff000000" });
    let map = uvtt::read("maps/old_gate-house.DD2VTT", drawn.to_string().as_bytes()).unwrap();
    let text = map.to_toml(GameId::named("pwc").unwrap(), None).unwrap();
    let wanted = format!(
        "game = \"pwc\"\nname = \"Old gate house\"\nmap = \"\"\"\n{}\"\"\"\n\
         walls = [\n    [[4, 0], [4, 2]],\n    [[4, 3], [4, 6]],\n]\n\n\
         [[doors]]\nfrom = [4, 2]\nto = [4, 3]\n\n# Add",
        "........\n".repeat(6)
    );
    assert!(text.starts_with(&wanted), "{text}");

    let fighters = "[[heroes]]\nuse = 'tarn'\n[[foes]]\nuse = 'raider'\n";
    let draft = Draft::from_toml("", &(text + fighters), None).unwrap();
    assert_eq!(draft.check(&Library::built_in(draft.game()), &NoFiles).to_string(), "");
}

#[test]
fn a_cropped_map_is_moved_to_its_origin_and_clipped() {
    let walls = [line(&[[-5.0, 13.0], [30.0, 13.0]]), line(&[[40.0, 0.0], [40.0, 50.0]])];
    let portals =
        [portal([4.0, 14.0], [5.0, 14.0], true), portal([54.0, 17.0], [54.0, 16.0], true)];
    let mut cropped = file([8.0, 6.0], json!({ "line_of_sight": walls, "portals": portals }));
    cropped["resolution"]["map_origin"] = point([2.0, 12.0]);
    let map = read(&cropped);
    assert_eq!((map.columns, map.rows), (8, 6));
    assert_eq!(json!(map.walls), json!([[[0, 1], [8, 1]]]));
    assert_eq!(json!(map.doors), json!([{ "from": [2, 2], "to": [3, 2] }]));
}

#[test]
fn any_version_is_read_and_so_is_none() {
    for format in [json!(0.2), json!(1.0), json!(7), json!("0.3"), Value::Null] {
        let mut drawn = parted(4.0, [2.0, 3.0], true);
        (drawn["format"], drawn["creator"]) = (format, json!({ "unknown": [] }));
        assert_eq!(ways(&read(&drawn)), [false, true]);
    }
    let bare = read(&json!({ "resolution": { "map_size": { "x": 2, "y": 1 } } }));
    assert_eq!(bare.map, "..\n");
    assert_eq!(bare.summary(), "Read a map of 2 by 1 squares, with no walls.");
}

fn circle([x, y]: [f64; 2], radius: f64, points: u32) -> Vec<[f64; 2]> {
    let angles = (0..points).map(|nth| TAU * f64::from(nth) / f64::from(points));
    angles.map(|angle| [x + radius * angle.cos(), y + radius * angle.sin()]).collect()
}

#[test]
fn a_pillar_fills_its_square_or_stands_between_squares_and_clutter_is_left_out() {
    let objects = [([1.5, 1.5], 0.4), ([6.0, 2.0], 0.4), ([2.0, 4.0], 0.2)];
    let mut drawn = parted(4.0, [2.0, 3.0], true);
    drawn["objects_line_of_sight"] =
        objects.iter().map(|it| line(&circle(it.0, it.1, 24))).collect();
    let map = read(&drawn);
    assert_eq!(map.map.lines().nth(1), Some(".#......"));
    assert_eq!(map.map.matches('#').count(), 1);
    assert!(!sees(&map, [0, 1], [2, 1]) && !sees(&map, [5, 1], [6, 2]));
    assert!(sees(&map, [5, 1], [6, 1]) && sees(&map, [1, 3], [2, 4]));
}

#[test]
fn where_there_are_only_outlines_they_are_the_walls() {
    let room = [[1.0, 1.0], [5.0, 1.0], [5.0, 5.0], [1.0, 5.0], [1.0, 1.0]];
    for outline in [&room[..], &room[..4]] {
        let portals = [portal([5.0, 2.0], [5.0, 3.0], true)];
        let keys = json!({ "objects_line_of_sight": [line(outline)], "portals": portals });
        let map = read(&file([8.0, 6.0], keys));
        assert!(!map.map.contains('#'));
        assert_eq!([false, true].map(|open| can_walk(&map, open, [2, 2], [7, 5])), [false, true]);
    }
}

#[test]
fn a_portal_that_is_not_closed_is_a_window_or_an_open_door_by_who_wrote_it() {
    let mut drawn = parted(4.0, [2.12, 2.88], false);
    let map = read(&drawn);
    assert_eq!(json!(map.windows), json!([[[4, 2.12], [4, 2.88]]]));
    assert!(ways(&map) == [false; 2] && sees(&map, [0, 2], [7, 2]) && !warns(&map, "window"));
    assert!(warns(&read(&parted(4.0, [2.0, 4.0], false)), "at [4, 3] is read as a window"));
    assert_eq!(read(&parted(4.0, [2.12, 2.88], true)).doors.len(), 1);

    (drawn["format"], drawn["software"]) = (json!(1.0), json!("Arkenforge"));
    let doors = json!([{ "from": [4, 2.12], "to": [4, 2.88], "state": "open" }]);
    assert_eq!(json!(read(&drawn).doors), doors);
}

#[test]
fn ends_that_nearly_meet_let_no_step_or_sight_through() {
    // Each gap is on the line between two centres, and the last is at a slanted wall.
    let gaps = [
        [[[4.0, 0.0], [4.0, 2.499]], [[4.0, 2.501], [4.0, 6.0]]],
        [[[4.0, 0.0], [4.0, 2.4]], [[4.1, 2.6], [4.1, 6.0]]],
        [[[4.0, 0.0], [4.0, 2.45]], [[3.9, 2.53], [7.07, 6.0]]],
    ];
    for walls in gaps {
        let map = read(&file([8.0, 6.0], json!({ "line_of_sight": walls.map(|it| line(&it)) })));
        assert!(!can_walk(&map, true, [0, 0], [7, 0]) && !sees(&map, [0, 2], [7, 2]), "{walls:?}");
    }
    let doorway = [line(&[[4.0, 0.0], [4.0, 2.2]]), line(&[[4.0, 2.8], [4.0, 6.0]])];
    assert_eq!(ways(&read(&file([8.0, 6.0], json!({ "line_of_sight": doorway })))), [true; 2]);
}

#[test]
fn two_corners_that_nearly_touch_leave_no_way_between_them() {
    let walls = [
        line(&[[3.0, 0.0], [4.0, 2.45], [5.0, 0.0]]),
        line(&[[3.0, 6.0], [4.0, 2.55], [5.0, 6.0]]),
    ];
    assert_eq!(ways(&read(&file([8.0, 6.0], json!({ "line_of_sight": walls })))), [false; 2]);
}

#[test]
fn a_door_shuts_its_passage_though_it_stands_free_or_on_an_unbroken_wall() {
    let mut short = parted(4.0, [2.2, 3.8], true);
    short["portals"] = json!([portal([4.0, 2.6], [4.0, 3.4], true)]);
    assert_eq!(ways(&read(&short)), [false, true]);

    for (x, closed) in [(4.0, true), (4.06, true), (4.0, false)] {
        let (walls, portals) =
            ([line(&[[4.0, 0.0], [4.0, 6.0]])], [portal([x, 2.0], [x, 3.0], closed)]);
        let map = read(&file([8.0, 6.0], json!({ "line_of_sight": walls, "portals": portals })));
        assert_eq!((ways(&map), sees(&map, [0, 2], [7, 2])), ([false, closed], !closed));
    }
}

#[test]
fn a_door_that_is_narrow_or_off_the_grid_can_be_walked_through() {
    let doors = [
        (4.0, [2.1, 2.4]),
        (4.0, [2.5, 3.5]),
        (3.5, [2.0, 3.0]),
        (3.5, [2.5, 3.5]),
        (4.3, [2.55, 2.6]),
    ];
    for (x, ends) in doors {
        let map = read(&parted(x, ends, true));
        assert_eq!((ways(&map), map.doors.len()), ([false, true], 1), "{x} {ends:?}");
    }
}

#[test]
fn a_door_in_the_edge_of_the_map_becomes_a_wall() {
    let map = read(&parted(0.0, [2.0, 3.0], true));
    assert_eq!((json!(map.walls), map.doors.len()), (json!([[[0, 0], [0, 6]]]), 0));
    assert!(warns(&map, "1 door with no square to step to, at [0, 2]"));
}

#[test]
fn a_passage_drawn_through_the_centres_of_squares_stays_open() {
    let walls = [2.5, 3.5].map(|y| line(&[[0.0, y], [8.0, y]]));
    let map = read(&file([8.0, 6.0], json!({ "line_of_sight": walls })));
    assert!(can_walk(&map, true, [0, 3], [7, 3]));
    assert!(!can_walk(&map, true, [0, 3], [0, 4]) && !can_walk(&map, true, [0, 3], [0, 2]));
}

#[test]
fn a_curve_takes_far_fewer_segments_and_blocks_the_same_steps() {
    let mut cave = circle([15.2, 14.9], 11.3, 3000);
    cave.push(cave[0]);
    // Each segment on its own, and every other one of no length.
    let pieces = cave.windows(2).flat_map(|ends| [line(ends), line(&[ends[0]; 2])]);
    let map = read(&file([30.0, 30.0], json!({ "line_of_sight": Vec::from_iter(pieces) })));
    assert!(map.walls.iter().map(|it| it.0.len()).sum::<usize>() < 150, "{:?}", map.walls);

    let drawn = cave.windows(2).map(|it| (Segment(it[0].into(), it[1].into()), Barrier::Wall));
    let (drawn, read) = (Terrain::open(30, 30).with_lines(drawn.collect()), terrain(&map, false));
    for from in drawn.squares().map(|at| Footprint { at, size: 1 }) {
        assert!(drawn.steps(from).eq(read.steps(from)), "{from:?}");
    }
}

#[test]
fn what_has_no_numbers_is_placed_by_its_middle_or_left_out_with_a_warning() {
    let nowhere = json!({ "x": null, "y": null });
    let mut drawn = parted(4.0, [2.0, 3.0], true);
    drawn["portals"] = json!([
        { "bounds": [nowhere, nowhere], "position": point([4.0, 2.5]), "rotation": TAU / 4.0 },
        { "bounds": [nowhere, nowhere], "position": nowhere, "rotation": null, "closed": null },
    ]);
    drawn["line_of_sight"][0].as_array_mut().unwrap().push(nowhere);
    let map = read(&drawn);
    assert_eq!(json!(map.doors), json!([{ "from": [4, 2], "to": [4, 3] }]));
    assert!(warns(&map, "no place for 1 door") && warns(&map, "have no numbers"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(2000) })]

    /// A room of any shape, each wall drawn a little out, with a door of any width in the first.
    #[test]
    fn a_room_is_left_by_its_door_and_no_other_way(
        (sides, turn, radius) in (3..9_u32, 0.0..TAU, 3.5..5.0),
        (start, width) in (0.6..1.2_f64, 0.1..1.3_f64),
        slips in prop::collection::vec([-0.06..0.06_f64, -0.06..0.06_f64], 20),
        snaps in any::<bool>(),
    ) {
        let snap = |it: f64| if snaps { (2.0 * it).round() / 2.0 } else { it };
        let corner = |nth: u32| {
            let angle = turn + TAU * f64::from(nth % sides) / f64::from(sides);
            [angle.cos(), angle.sin()].map(|it| snap(7.0 + radius * it))
        };
        let (first, second) = (corner(0), corner(1));
        let length = (second[0] - first[0]).hypot(second[1] - first[1]);
        let [near, far] = [start, (start + width).min(length - 0.5)]
            .map(|by| [0, 1].map(|it| first[it] + (second[it] - first[it]) * by / length));
        let walls = (1..sides).map(|nth| [corner(nth), corner(nth + 1)]);
        let mut slips = slips.into_iter().map(|it| if snaps { [0.0; 2] } else { it });
        let mut slipped = |[x, y]: [f64; 2]| slips.next().map(|[dx, dy]| [x + dx, y + dy]).unwrap();
        let walls = walls.chain([[first, near], [far, second]]).map(|it| line(&it.map(&mut slipped)));
        let keys = json!({ "line_of_sight": Vec::from_iter(walls), "portals": [portal(near, far, true)] });
        let map = read(&file([14.0, 14.0], keys));
        let ways = [false, true].map(|open| can_walk(&map, open, [7, 7], [0, 0]));
        // In a triangle's sharp corner there may be no square to step to.
        let is_walled = sides == 3 && warns(&map, "no square to step to");
        prop_assert_eq!(ways, [false, !is_walled], "{}", json!(map));
        let outside = (0..14).flat_map(|it| [[it, 0], [0, it], [it, 13], [13, it]]);
        let shut = terrain(&map, false);
        prop_assert!(!outside.into_iter().any(|it| shut.in_sight(figure([7, 7]), figure(it))));
    }
}
