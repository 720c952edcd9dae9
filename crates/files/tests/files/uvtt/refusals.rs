use fracas_games::GameId;

use super::*;
use crate::savings;

#[test]
fn what_is_not_a_whole_map_is_named() {
    let whole = file([3.0, 2.0], json!({})).to_string();
    let cases: [(&[u8], &str); 7] = [
        (b" \n", "the file is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "this is a picture, not a Universal VTT map"),
        (b"game = 'pwc'", "not a Universal VTT map, which is JSON"),
        (b"{}", "it has no `resolution`"),
        (&whole.as_bytes()[..30], "cut short"),
        (b"{\"resolution\" 3}", "line 1"),
        (
            b"{\n\"resolution\": {\n\"map_size\": 7}}",
            "at line 3: it must be keys and values, not 7",
        ),
    ];
    for (bytes, wanted) in cases {
        let why = refusal(bytes);
        assert!(why.starts_with("a.dd2vtt: ") && why.contains(wanted), "{why}");
    }
}

#[test]
fn it_is_read_however_an_editor_saves_it() {
    for bytes in savings(&format!("{:#}", file([3.0, 2.0], json!({ "creator": "Zoë" })))) {
        assert!(uvtt::is_map(&bytes));
        assert_eq!(uvtt::read("", &bytes).unwrap().map, "...\n...\n");
    }
}

/// So many zigzags of so many segments, none near another, at awkward numbers.
fn zigzags(count: u32, segments: u32) -> Value {
    let zigzag = |nth: u32| {
        let (x, y) = (f64::from(nth % 50 * 4) + 0.123, f64::from(nth / 50) + 0.123);
        let corner = |nth: u32| [x + 0.75 * f64::from(nth), y + 0.555 * f64::from(nth % 2)];
        line(&Vec::from_iter((0..=segments).map(corner)))
    };
    file([200.0, 200.0], json!({ "line_of_sight": Vec::from_iter((0..count).map(zigzag)) }))
}

#[test]
fn a_map_at_the_limits_makes_a_file_that_can_be_read() {
    let map = read(&zigzags(5_000, 4));
    assert!(map.summary().contains("20000 wall segments"), "{}", map.summary());
    map.to_toml(GameId::ALL[0], None).unwrap();
}

#[test]
fn past_a_limit_the_refusal_names_it() {
    let large = |keys| file([200.0, 200.0], keys);
    let door =
        |nth: u32| [0.0, 1.0].map(|y| [f64::from(nth % 100 + 1), f64::from(nth / 100 * 2) + y]);
    let doors = (0..251).map(door).map(|[from, to]| portal(from, to, true));
    let long = (0..1001).map(|nth| line(&[0.0, 200.0].map(|x| [x, f64::from(nth) / 10.0])));
    let fan = (0..201).map(|nth| line(&[[0.1, 0.1], [0.9, f64::from(nth) / 300.0]]));
    let cases = [
        (file([201.0, 5.0], json!({})), "201 by 5 squares: the limit is 200 by 200"),
        (file([0.0, -5.0], json!({})), "the map is 0 by -5 squares"),
        (zigzags(5_001, 4), "20004 segments, and the limit is 20,000"),
        (zigzags(5_001, 1), "5001 separate lines, and the limit is 5,000"),
        (large(json!({ "portals": Vec::from_iter(doors) })), "251 doors, and the limit is 250"),
        (large(json!({ "line_of_sight": Vec::from_iter(long) })), "200200 squares long"),
        (large(json!({ "line_of_sight": Vec::from_iter(fan) })), "201 segments cross [0, 0]"),
    ];
    for (file, wanted) in cases {
        let why = refusal(file.to_string());
        assert!(why.contains(wanted), "{why}");
    }
    assert!(refusal(vec![0; (150 << 20) + 1]).contains("larger than the limit of 150 MB"));
}
