//! Starting and stopping the table.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

use tokio::net::{TcpListener, TcpSocket};
use tokio::runtime::Runtime;
use tokio::task::JoinHandle;

use crate::app::App;
use crate::cookies::Cookies;
use crate::guard::{self, Guard};
use crate::network::{Network, PublicUrl};
use crate::router::router;
use crate::store::{OpenError, Store, players};
use crate::{archive, campaigns, links, signals};

/// The first of the ports that are tried when none is asked for.
const USUAL_PORT: u16 = 7420;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder that holds the database. It is made if it is not there.
    pub data: PathBuf,
    /// With none, the first free one from 7420 on. With 0, any free one.
    pub port: Option<u16>,
    /// Whether other devices can connect.
    pub lan: bool,
    /// Revokes the GM's link, for when it is lost or has got out.
    pub new_gm_link: bool,
    /// How many requests each seat may keep up, and each address's strangers between them. Five
    /// seconds' worth may come at once.
    pub requests_per_second: u32,
    /// How many connections may be open. One more closes the one that matters least.
    pub max_connections: usize,
    /// How long a connection may take over a request's headers, and then over a short body.
    pub patience: Duration,
    public_url: Option<PublicUrl>,
}

impl Config {
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self {
            data: data.into(),
            port: None,
            lan: false,
            new_gm_link: false,
            requests_per_second: 100,
            max_connections: 900,
            patience: Duration::from_secs(30),
            public_url: None,
        }
    }

    /// Names the HTTPS address at which a proxy or a tunnel serves the table, or says what is wrong
    /// with it.
    pub fn set_public_url(&mut self, url: &str) -> Result<(), &'static str> {
        self.public_url = Some(url.parse()?);
        Ok(())
    }

    /// Where this system keeps a user's data.
    pub fn usual_folder() -> Option<PathBuf> {
        Some(dirs::data_local_dir()?.join("fracas"))
    }
}

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StartError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("cannot listen on port {port} ({cause}): choose another with --port")]
    Listen { port: u16, cause: io::Error },
    #[error("cannot set up the table: {0}")]
    SetUp(String),
}

/// A running table. Dropping it stops it.
pub struct Server {
    app: App,
    address: SocketAddr,
    gm_secret: String,
    serving: JoinHandle<()>,
    runtime: Runtime,
}

impl Server {
    pub fn start(config: &Config) -> Result<Self, StartError> {
        let store = Store::open(&config.data)?;
        let runtime = Runtime::new().map_err(set_up)?;
        let listener = runtime.block_on(listen(config))?;
        let address = listener.local_addr().map_err(set_up)?;

        let renew = config.new_gm_link;
        let gm_secret = store.write(move |db| match players::gm_secret(db)? {
            Some(secret) if !renew => Ok(secret),
            Some(_) => players::renew_gm_secret(db),
            None => campaigns::add_samples(db).and_then(|()| players::renew_gm_secret(db)),
        });
        let gm_secret = runtime.block_on(gm_secret).map_err(set_up)?;

        let cookies = Cookies::for_folder(&config.data.canonicalize().map_err(set_up)?);
        let app = App::new(store, Network::new(address, config.public_url.clone()), cookies);
        let Config { requests_per_second, max_connections, patience, .. } = *config;
        let router = router(app.clone(), Guard::new(app.clone(), requests_per_second, patience));
        let serving = guard::serve(listener, router, app.clone(), max_connections, patience);
        let serving = runtime.spawn(serving);
        runtime.spawn(archive::keep_backups(app.clone()));
        Ok(Self { app, address, gm_secret, serving, runtime })
    }

    /// What it is listening on.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Its address from this computer, such as `http://127.0.0.1:7420`.
    pub fn origin(&self) -> String {
        self.app.network.own_origin()
    }

    /// Its address from other devices on this network, if they can reach it.
    pub fn lan_origin(&self) -> Option<String> {
        self.app.network.lan_addresses().into_iter().next().map(|best| best.origin)
    }

    /// Its address through a proxy or a tunnel, if it was given one.
    pub fn public_origin(&self) -> Option<String> {
        self.app.network.public().map(PublicUrl::origin)
    }

    pub fn gm_secret(&self) -> &str {
        &self.gm_secret
    }

    pub fn gm_link(&self) -> String {
        self.origin() + &links::personal_path(&self.gm_secret)
    }

    /// Opens the GM's link in the user's browser.
    pub fn open_browser(&self) -> io::Result<()> {
        open::that_detached(self.gm_link())
    }

    /// Serves until Ctrl-C, or until the system or the terminal asks it to stop. `announce` is
    /// called once those would be heard.
    pub fn serve(self, announce: impl FnOnce(&Self) -> io::Result<()>) -> io::Result<()> {
        let stop = self.runtime.block_on(async { signals::stop_requested() })?;
        announce(&self)?;
        self.runtime.block_on(stop);
        Ok(())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.app.close();
        // What was acknowledged is on disk already, so a stalled client need not be waited for.
        let finish =
            async { tokio::time::timeout(Duration::from_secs(2), &mut self.serving).await };
        let _ = self.runtime.block_on(finish);
    }
}

fn set_up(cause: impl ToString) -> StartError {
    StartError::SetUp(cause.to_string())
}

async fn listen(config: &Config) -> Result<TcpListener, StartError> {
    let (mut port, last) = config.port.map_or((USUAL_PORT, USUAL_PORT + 20), |port| (port, port));
    loop {
        match bind(config.lan, port).await {
            Ok(listener) => return Ok(listener),
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse && port < last => port += 1,
            Err(cause) => return Err(StartError::Listen { port, cause }),
        }
    }
}

async fn bind(lan: bool, port: u16) -> io::Result<TcpListener> {
    let (all, own) = (Ipv4Addr::UNSPECIFIED, Ipv4Addr::LOCALHOST);
    let (host, other) = if lan { (all, own) } else { (own, all) };
    // Windows and macOS let two programs have one port, on these two addresses, and then our links
    // could lead to the other program. So the port must be free on both.
    let trial = TcpSocket::new_v4()?;
    trial.set_reuseaddr(cfg!(unix))?;
    trial.bind((other, port).into())?;
    drop(trial);
    TcpListener::bind((host, port)).await
}
