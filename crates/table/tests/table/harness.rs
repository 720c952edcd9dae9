//! A table on a free port with a data folder of its own, and clients for it.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::Duration;

use fracas_table::{Config, Server};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::http::{HeaderMap, Request};

/// The sample campaigns.
pub(crate) const PWC: &str = "/api/campaigns/1";
pub(crate) const ACID: &str = "/api/campaigns/2";

/// One white pixel.
pub(crate) const PICTURE: &[u8] =
    b"GIF89a\x01\0\x01\0\x80\0\0\xff\xff\xff\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;";

pub(crate) struct Table {
    pub(crate) server: Server,
    pub(crate) gm: Client,
    pub(crate) folder: TempDir,
}

pub(crate) fn config(folder: &Path) -> Config {
    let mut config = Config::new(folder);
    config.port = Some(0);
    config.requests_per_second = 1_000_000;
    config
}

impl Table {
    pub(crate) fn start() -> Self {
        Self::open(TempDir::new().unwrap(), |_| {})
    }

    pub(crate) fn open(folder: TempDir, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = config(folder.path());
        adjust(&mut config);
        let server = Server::start(&config).unwrap();
        let gm = Client::new(server.origin(), server.gm_secret());
        Self { server, gm, folder }
    }

    pub(crate) fn stop(self) -> TempDir {
        drop(self.server);
        self.folder
    }

    /// The same data, on another port.
    pub(crate) fn restart(self) -> Self {
        Self::open(self.stop(), |_| {})
    }

    /// The route of the document with this name that is not deleted.
    pub(crate) fn document(&self, campaign: &str, name: &str) -> String {
        let all = self.gm.get(&format!("{campaign}/documents")).ok();
        let mut all = all["documents"].as_array().unwrap().iter();
        let found = all.find(|it| it["name"] == name && it["deleted"] == false);
        format!("{campaign}/documents/{}", found.unwrap_or_else(|| panic!("no {name}"))["id"])
    }

    pub(crate) fn client(&self, secret: &str) -> Client {
        Client::new(self.server.origin(), secret)
    }

    /// The secret of a campaign's invitation.
    pub(crate) fn invitation(&self, campaign: &str) -> String {
        let links = self.gm.get(&format!("{campaign}/links")).ok();
        links["invitation"]["secret"].as_str().unwrap().to_owned()
    }

    /// A new player in a campaign, with no character yet.
    pub(crate) fn join(&self, campaign: &str, name: &str) -> Client {
        let joining = json!({ "invitation": self.invitation(campaign), "name": name });
        self.client(self.client("").post("/api/join", joining).ok()["secret"].as_str().unwrap())
    }
}

#[derive(Clone)]
pub(crate) struct Client {
    agent: ureq::Agent,
    origin: String,
    pub(crate) secret: String,
}

#[derive(Debug)]
pub(crate) struct Reply {
    pub(crate) status: u16,
    pub(crate) headers: HeaderMap,
    pub(crate) text: String,
}

impl Client {
    pub(crate) fn new(origin: String, secret: &str) -> Self {
        let config = ureq::Agent::config_builder()
            .http_status_as_error(false)
            .max_redirects(0)
            .proxy(None)
            .timeout_global(Some(Duration::from_secs(120)));
        Self { agent: config.build().into(), origin, secret: secret.to_owned() }
    }

    /// Someone at the same table who holds no link.
    pub(crate) fn stranger(&self) -> Self {
        Self { secret: String::new(), ..self.clone() }
    }

    pub(crate) fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], b"")
    }

    /// The body of a success that is not text.
    #[track_caller]
    pub(crate) fn bytes(&self, path: &str) -> Vec<u8> {
        let response = self.run("GET", path, &[], b"");
        assert_eq!(response.status(), 200, "{path}");
        response.into_body().read_to_vec().unwrap()
    }

    pub(crate) fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], b"")
    }

    pub(crate) fn post(&self, path: &str, body: Value) -> Reply {
        self.json("POST", path, body)
    }

    pub(crate) fn patch(&self, path: &str, body: Value) -> Reply {
        self.json("PATCH", path, body)
    }

    pub(crate) fn upload(&self, path: &str, file: impl AsRef<[u8]>) -> Reply {
        self.send("POST", path, &[], file.as_ref())
    }

    pub(crate) fn json(&self, method: &str, path: &str, body: Value) -> Reply {
        let headers = [("content-type", "application/json")];
        self.send(method, path, &headers, body.to_string().as_bytes())
    }

    pub(crate) fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> Reply {
        let (parts, mut body) = self.run(method, path, headers, body).into_parts();
        let bytes = body.with_config().limit(u64::MAX).read_to_vec().unwrap();
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Reply { status: parts.status.as_u16(), headers: parts.headers, text }
    }

    /// The JSON of each server-sent event, until the stream ends.
    pub(crate) fn events(&self, path: &str) -> impl Iterator<Item = Value> + use<> {
        let response = self.run("GET", path, &[], b"");
        assert_eq!(response.status(), 200);
        let lines = BufReader::new(response.into_body().into_reader()).lines().map(Result::unwrap);
        lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data:")?).unwrap()))
    }

    fn run(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: &[u8],
    ) -> ureq::http::Response<ureq::Body> {
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.origin))
            .header("authorization", format!("Bearer {}", self.secret));
        for &(name, value) in headers {
            request = request.header(name, value);
        }
        match method {
            "GET" | "HEAD" | "DELETE" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        }
        .unwrap()
    }
}

impl Reply {
    /// The JSON of a success.
    #[track_caller]
    pub(crate) fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// The message of a failure with this status.
    #[track_caller]
    pub(crate) fn refused(self, status: u16) -> String {
        assert_eq!(self.status, status, "{}", self.text);
        let body: Value = serde_json::from_str(&self.text).unwrap();
        body["error"]["message"].as_str().unwrap().to_owned()
    }
}

/// The names of the things in a list.
pub(crate) fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}
