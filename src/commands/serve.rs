//! `fracas serve`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fracas_table::{Config, Server};

use crate::terminal::{self, ACCENT, DIM, Failure, NOTE, plain};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The port to listen on; 0 takes any free one [default: the first free one from 7420]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Let phones and other computers on this network connect
    #[arg(long)]
    lan: bool,
    /// The https:// address at which a proxy or a tunnel serves the table, for distant players
    #[arg(long, value_name = "URL")]
    public_url: Option<String>,
    /// The folder that campaigns are kept in [default: `fracas` in your data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// Do not open the browser
    #[arg(long)]
    no_open: bool,
    /// Revoke the GM's link, and print a new one
    #[arg(long)]
    new_gm_link: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let data = args.data.clone().or_else(Config::usual_folder);
    let data =
        data.ok_or(Failure::input("this system has no data folder: name one with --data"))?;
    let mut config = Config::new(data);
    config.port = args.port;
    config.lan = args.lan;
    config.new_gm_link = args.new_gm_link;
    if let Some(url) = &args.public_url {
        let refused = |why| Failure::input(format!("cannot use `{url}` as --public-url: {why}"));
        config.set_public_url(url).map_err(refused)?;
    }
    let server = Server::start(&config).map_err(Failure::other)?;
    Ok(server.serve(|server| announce(server, &args, &config.data))?)
}

fn announce(server: &Server, args: &Args, data: &Path) -> io::Result<()> {
    // The link is the result, so a script can read it as the one line of standard output.
    writeln!(terminal::out(), "{ACCENT}{}{ACCENT:#}", server.gm_link())?;
    let players = who_can_join(server, args.lan);
    let folder = plain(&data.display().to_string());
    let _ = writeln!(
        anstream::stderr(),
        "\nThat is the GM's link: keep it to yourself.\n{players}\n\
         {DIM}Everything is saved as you go, in {folder}. Ctrl-C stops the table.{DIM:#}"
    );
    if !args.no_open {
        // Without a browser, the link above is enough.
        let _ = server.open_browser();
    }
    Ok(())
}

fn who_can_join(server: &Server, lan: bool) -> String {
    let distant = server.public_origin().map(|public| {
        let own = server.origin();
        format!("Invitations lead to {public}: point your proxy or tunnel at {own}.")
    });
    let near = match server.lan_origin() {
        Some(origin) => {
            Some(format!("Players on this network join at {origin}: press Invite for the code."))
        }
        None if lan => {
            Some(format!("{NOTE}This computer is on no network that phones can join.{NOTE:#}"))
        }
        None => None,
    };
    match (distant, near) {
        (Some(distant), Some(near)) => format!("{distant}\n{near}"),
        (Some(only), None) | (None, Some(only)) => only,
        (None, None) => "Only this computer can connect. To let phones join, add --lan.".to_owned(),
    }
}
