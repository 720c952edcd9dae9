//! Pictures and archives that were made to use up memory, sent to a table that has little.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

/// Of all that it may write to, its threads' stacks included. Past this it is ended.
const CAP_MEGABYTES: usize = 512;
const MEGABYTE: usize = 1 << 20;
const PWC: &str = "/api/campaigns/1";

struct CappedTable {
    program: Child,
    origin: String,
    secret: String,
    _data: TempDir,
}

impl CappedTable {
    fn start() -> Self {
        let data = tempfile::tempdir().unwrap();
        let capped = format!("ulimit -d {} && exec \"$@\"", CAP_MEGABYTES << 10);
        let mut command = Command::new("sh");
        command.args(["-c", &capped, "sh", env!("CARGO_BIN_EXE_fracas")]);
        command.args(["serve", "--no-open", "--port", "0", "--data"]).arg(data.path());
        // Otherwise there is a stack for each core.
        command.env("TOKIO_WORKER_THREADS", "2").stdout(Stdio::piped()).stderr(Stdio::null());
        let mut program = command.spawn().unwrap();
        let link = BufReader::new(program.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (origin, secret) = link.split_once("/enter/").unwrap();
        Self { program, origin: origin.to_owned(), secret: secret.to_owned(), _data: data }
    }

    fn send(&self, method: &str, route: &str, media_type: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let config = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let agent: ureq::Agent =
            config.timeout_global(Some(Duration::from_secs(120))).build().into();
        let request = ureq::http::Request::builder()
            .method(method)
            .uri(format!("{}{route}", self.origin))
            .header("authorization", format!("Bearer {}", self.secret))
            .header("content-type", media_type);
        let mut reply = agent.run(request.body(body).unwrap()).expect("the table is still there");
        (reply.status().as_u16(), reply.body_mut().read_to_vec().unwrap())
    }

    fn json(&self, method: &str, route: &str, body: Value) -> Value {
        let (status, reply) =
            self.send(method, route, "application/json", body.to_string().as_ref());
        assert_eq!(status, 200, "{}", String::from_utf8_lossy(&reply));
        serde_json::from_slice(&reply).unwrap()
    }

    /// With `--nocapture` it prints what that took.
    #[track_caller]
    fn refuses(&self, route: &str, file: &[u8], words: &str) {
        let start = Instant::now();
        let (status, reply) = self.send("POST", route, "application/octet-stream", file);
        let (reply, time) = (String::from_utf8_lossy(&reply), start.elapsed());
        assert!([400, 413].contains(&status) && reply.contains(words), "{words}: {reply}");
        let process = fs::read_to_string(format!("/proc/{}/status", self.program.id())).unwrap();
        let peak = process.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default();
        println!("{:>9} bytes {time:>9.1?} {peak} {words}", file.len());
    }
}

impl Drop for CappedTable {
    fn drop(&mut self) {
        let _ = (self.program.kill(), self.program.wait());
    }
}

/// A clear PNG whose header is sound, and whose pixels are not there.
fn png(side: u32, is_interlaced: bool) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| {
        let step = |sum: u32, _| (sum >> 1) ^ (0xedb8_8320 * (sum & 1));
        let sum = name.iter().chain(body).fold(!0, |sum, &it| (0..8).fold(sum ^ it as u32, step));
        [&(body.len() as u32).to_be_bytes(), name, body, &(!sum).to_be_bytes()].concat()
    };
    let (side, kind) = (side.to_be_bytes(), [8, 6, 0, 0, is_interlaced.into()]);
    let header = chunk(b"IHDR", &[&side[..], &side, &kind].concat());
    [b"\x89PNG\r\n\x1a\n".to_vec(), header, chunk(b"IDAT", b"\x78\x01"), chunk(b"IEND", b"")]
        .concat()
}

/// A few bytes each, which claim 10,000 pixels each way.
fn pixel_bombs() -> [Vec<u8>; 5] {
    let jpeg = b"\xff\xd8\xff\xc2\0\x11\x08\x27\x10\x27\x10\x03\x01\x11\0\x02\x11\0\x03\x11\0\xff\xda\0\x0c\x03\x01\0\x02\0\x03\0\0\0\0....\xff\xd9";
    let webp = b"RIFF\x1a\0\0\0WEBPVP8L\x0e\0\0\0\x2f\x0f\xe7\xc3\x19\x88\x88\xfe\x07\0\0\0\0\0";
    // These two are of one pixel, but for a frame inside them.
    let lossy = b"RIFF\x2c\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\0\0\0\0\0\0VP8 \x0e\0\0\0\x10\0\0\x9d\x01\x2a\x10\x27\x10\x27\0\0\0\0";
    let gif = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff!\xf9\x04\0\0\0\0\0,\0\0\0\0\x10\x27\x10\x27\0\x02\x02D\x01\0;";
    [png(10_000, true), jpeg.to_vec(), webp.to_vec(), lossy.to_vec(), gif.to_vec()]
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = |three: &[u8]| {
        let bits = (0..3).fold(0, |all, at| all << 8 | usize::from(*three.get(at).unwrap_or(&0)));
        (0..=three.len()).map(move |at| char::from(DIGITS[bits >> (18 - 6 * at) & 63]))
    };
    bytes.chunks(3).flat_map(digits).collect()
}

fn map_over(picture: &[u8]) -> Vec<u8> {
    let size = json!({ "map_size": { "x": 2, "y": 2 } });
    json!({ "resolution": size, "line_of_sight": [], "image": base64(picture) }).to_string().into()
}

#[test]
fn pixel_bombs_are_refused_as_pictures_and_in_maps() {
    let table = CappedTable::start();
    let (pictures, maps) = (format!("{PWC}/pictures"), format!("{PWC}/maps?name=a.uvtt"));
    table.refuses(&pictures, &png(60_000, false), "The limit is 16384 each way");
    for bomb in pixel_bombs() {
        table.refuses(&pictures, &bomb, "far too many pixels");
        if !bomb.starts_with(b"GIF") {
            table.refuses(&maps, &map_over(&bomb), "far too many pixels");
        }
    }
    let padded = [png(13_000, true), vec![0; 4 * MEGABYTE]].concat();
    table.refuses(&maps, &map_over(&padded), "more memory than there is");
}

#[test]
fn a_picture_that_there_is_no_room_to_decode_is_bare_ground_under_fog() {
    let table = CappedTable::start();
    let padded = [png(10_000, false), vec![0; 3 * MEGABYTE]].concat();
    let (_, kept) = table.send("POST", &format!("{PWC}/pictures"), "image/png", &padded);
    let key = serde_json::from_slice::<Value>(&kept).unwrap()["key"].take();
    let body = json!({ "name": "Dark", "map": ".......\n".repeat(7), "fog": true, "foes": [{ "name": "Rat" }] });
    let dark = json!({ "kind": "encounter", "body": body });
    let id = table.json("POST", &format!("{PWC}/documents"), dark)["id"].take();
    let staging = json!({ "staging": { "picture": { "key": key, "x": 0, "y": 0, "width": 7 } } });
    table.json("PATCH", &format!("{PWC}/documents/{id}"), staging);
    let fight = table.json("POST", &format!("{PWC}/fights"), json!({ "encounter": id }));
    let tile = format!("{PWC}/fights/{}/tiles/0/0?squares=1", fight["id"]);
    assert_eq!(table.send("GET", &tile, "text/plain", b"").0, 200);
}

/// With these files in place of its own, and a manifest that counts their lines.
fn altered(archive: &[u8], files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut from = ZipArchive::new(Cursor::new(archive)).unwrap();
    let mut manifest = Vec::new();
    from.by_name("fracas.json").unwrap().read_to_end(&mut manifest).unwrap();
    let mut manifest: Value = serde_json::from_slice(&manifest).unwrap();
    let mut to = ZipWriter::new(Cursor::new(Vec::new()));
    let quickly = SimpleFileOptions::default().compression_level(Some(1));
    for &(path, bytes) in files {
        to.start_file(path, quickly).unwrap();
        to.write_all(bytes).unwrap();
        if let Some(table) = path.strip_prefix("tables/").and_then(|it| it.strip_suffix(".jsonl")) {
            manifest["rows"][table] = String::from_utf8_lossy(bytes).lines().count().into();
        }
    }
    for at in 0..from.len() {
        let file = from.by_index_raw(at).unwrap();
        let name = file.name().unwrap().into_owned();
        if name != "fracas.json" && files.iter().all(|(path, _)| *path != name) {
            to.raw_copy_file(file).unwrap();
        }
    }
    to.start_file("fracas.json", quickly).unwrap();
    to.write_all(manifest.to_string().as_bytes()).unwrap();
    to.finish().unwrap().into_inner()
}

/// With the size that its list of files gives for one.
fn claiming(mut zip: Vec<u8>, path: &str, size: usize) -> Vec<u8> {
    let at = zip.windows(path.len()).rposition(|it| it == path.as_bytes()).unwrap() - 22;
    zip[at..at + 4].copy_from_slice(&(size as u32).to_le_bytes());
    zip
}

/// A zip that is only a list of so many files, with this between it and its last record.
fn listing(files: usize, then: &[u8]) -> Vec<u8> {
    let entry =
        |at| [&b"PK\x01\x02"[..], &[0; 24], &[6], &[0; 17], format!("{at:06}").as_ref()].concat();
    let (list, count) =
        ((0..files).flat_map(entry).collect::<Vec<_>>(), (files as u16).to_le_bytes());
    let size = (list.len() as u32).to_le_bytes();
    [&list[..], then, b"PK\x05\x06\0\0\0\0", &count, &count, &size, &[0; 6]].concat()
}

#[test]
fn swollen_archives_are_refused_and_a_sound_one_is_then_restored() {
    let table = CappedTable::start();
    let (_, sound) = table.send("GET", &format!("{PWC}/archive"), "text/plain", b"");
    let refuses = |file: &[u8], words| table.refuses("/api/archives", file, words);

    let rolls = "tables/rolls.jsonl";
    let endless = altered(&sound, &[(rolls, &vec![b' '; 17 * MEGABYTE])]);
    refuses(&endless, "line 1 of tables/rolls.jsonl is 16 MB");
    refuses(&claiming(endless.clone(), rolls, 1000), "damaged, at tables/rolls.jsonl");
    refuses(&claiming(endless.clone(), rolls, 1000 * MEGABYTE), "what so small a file unpacks to");
    refuses(&claiming(endless, rolls, 4000 * MEGABYTE), "2000 MB");
    refuses(&listing(12_000, b""), "10000 files");
    refuses(&listing(1, &[&b"PK\x06\x07"[..], &[0; 16]].concat()), "Zip64");

    let documents = |count: usize, junk: &str| {
        let row = |id| {
            let body = format!("{{\"name\":\"Junk\",\"junk\":{junk}}}");
            format!("{}\n", json!({ "id": id, "campaign": 1, "kind": "encounter", "body": body }))
        };
        let rows: String = (1..=count).map(row).collect();
        altered(&sound, &[("tables/documents.jsonl", rows.as_bytes())])
    };
    let lists = |count| format!("[{}[0]]", "[0],".repeat(count));
    refuses(&documents(1, &"[".repeat(100_000)), "recursion limit");
    refuses(&documents(1, &lists(300_000)), "line 1 of tables/documents.jsonl is");
    refuses(&documents(9, &lists(50_000)), "its documents and land is");
    // These two are within the limits.
    refuses(&documents(5, &lists(55_000)), "encounter 1");
    let store = format!("{{\"store\":{{\"junk\":[{}0]}}}}", "{\"a\":\"b\"},".repeat(195_000));
    let travel = json!({ "campaign": 1, "body": store }).to_string();
    refuses(&altered(&sound, &[("tables/travels.jsonl", travel.as_bytes())]), "more memory than");

    let key = "0".repeat(32);
    let row = json!({ "campaign": 1, "key": key, "media_type": "image/png" }).to_string();
    let (path, bomb) = (format!("pictures/{key}.png"), png(10_000, false));
    let pictured = altered(&sound, &[("tables/pictures.jsonl", row.as_bytes()), (&path, &bomb)]);
    refuses(&pictured, "far too many pixels");
    refuses(&claiming(pictured, &path, 21 * MEGABYTE), "20 MB");

    assert_eq!(table.send("POST", "/api/archives", "application/zip", &sound).0, 200);
}
