//! Making backups, without being asked.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::time::Duration;

use rusqlite::Connection;
use zip::ZipArchive;

use super::write::{fingerprint, write};
use crate::app::App;
use crate::blocking::blocking;
use crate::campaigns::file_stem;
use crate::error::{Error, Result};
use crate::store::backups::{Backup, Backups};
use crate::store::{Id, campaigns};

const PAUSE: Duration = Duration::from_secs(15 * 60);

pub(crate) async fn keep_backups(app: App) {
    tokio::select! {
        () = every(PAUSE, &app) => {}
        () = app.closed() => {}
    }
}

async fn every(pause: Duration, app: &App) {
    // A first start has nothing yet to lose.
    if app.store.is_new {
        tokio::time::sleep(pause).await;
    }
    loop {
        match app.store.read(campaigns::list).await {
            Ok(all) => {
                for campaign in all.iter().filter(|it| !it.deleted) {
                    if let Err(why) = back_up(app, campaign.id).await {
                        warn(&campaign.name, &why);
                    }
                }
            }
            Err(why) => warn("any campaign", &why),
        }
        tokio::time::sleep(pause).await;
    }
}

fn warn(what: &str, why: &Error) {
    // The terminal may have gone.
    let _ = writeln!(io::stderr(), "Fracas could not back up {what}. {why}");
}

/// Says whether it made one, which it does only if the campaign differs from its last.
pub(super) async fn back_up(app: &App, campaign: Id) -> Result<bool> {
    let (app, turn) = (app.clone(), app.store.long_task().await);
    let making = blocking(move || {
        let backups = &app.store.backups;
        let made = app.store.snapshot(&turn, |db| add_if_changed(db, backups, campaign));
        backups.note_failure(campaign, made.as_ref().err());
        made
    });
    making.await?
}

fn add_if_changed(db: &Connection, backups: &Backups, campaign: Id) -> Result<bool> {
    // It may have been erased while this waited for its turn.
    let all = campaigns::list(db)?;
    let Some(row) = all.iter().find(|it| it.id == campaign) else { return Ok(false) };
    let fingerprint = fingerprint(db, campaign)?;
    if backups.list(campaign).first().is_some_and(|last| has_comment(last, &fingerprint)) {
        return Ok(false);
    }
    let now: String = db.query_row("SELECT strftime('%FT%TZ')", [], |row| row.get(0))?;
    let write = |file: &File| write(db, campaign, &fingerprint, file);
    backups.add(campaign, (&now, &file_stem(&row.name)), write).map(|()| true)
}

fn has_comment(backup: &Backup, comment: &str) -> bool {
    let zip = File::open(&backup.path).map(BufReader::new).map(ZipArchive::new);
    matches!(zip, Ok(Ok(zip)) if zip.comment() == comment.as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cookies::Cookies;
    use crate::network::Network;
    use crate::store::Store;

    #[tokio::test]
    async fn a_running_table_backs_up_each_change() {
        let folder = tempfile::tempdir().unwrap();
        let network = Network::new(([127, 0, 0, 1], 0).into(), None);
        let store = Store::open(folder.path()).unwrap();
        let app = App::new(store, network, Cookies::for_folder(folder.path()));
        let until = async |campaign, count| {
            while app.store.backups.list(campaign).len() != count {
                tokio::time::sleep(Duration::from_millis(5)).await;
            }
        };
        let playing = async {
            app.store.write(crate::campaigns::add_samples).await.unwrap();
            until(2, 1).await;
            let rename = "UPDATE campaigns SET name = 'Later' WHERE id = 2";
            app.store.write(move |db| Ok(db.execute(rename, [])?)).await.unwrap();
            until(2, 2).await;
        };
        tokio::select! {
            () = every(Duration::from_millis(5), &app) => unreachable!(),
            ended = tokio::time::timeout(Duration::from_secs(120), playing) => ended.unwrap(),
        }
        assert_eq!(app.store.backups.list(1).len(), 1, "it did not change");
    }
}
