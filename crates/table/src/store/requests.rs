//! The changes that were sent with an id, and their replies.

use rusqlite::{Connection, Row, params};

use super::{Id, json};
use crate::error::{Error, Result};
use crate::request_id::RequestId;

/// Each link's latest are kept, within all three of these.
const MAX_REQUESTS: u32 = 500;
const MAX_BYTES: u32 = 8 << 20;
const MAX_SECONDS: u32 = 24 * 60 * 60;
/// How long a sender with no working link may repeat a request. Joining and renewing the GM's link
/// need it, and their replies hold a secret.
const GRACE_SECONDS: u32 = 5 * 60;

#[derive(Clone)]
pub(crate) struct Receipt {
    /// That of the sender's link, if they had one.
    pub(crate) secret: Option<String>,
    pub(crate) id: RequestId,
    /// Tells a repeat from another request with the same id.
    pub(crate) fingerprint: u64,
}

pub(crate) struct Reply {
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: Vec<u8>,
}

/// The reply to a request that has been done already. `held` is all the secrets that came with it.
pub(crate) fn find(db: &Connection, receipt: &Receipt, held: &[String]) -> Result<Option<Reply>> {
    let mut query = db.prepare_cached(
        "SELECT secret, made > unixepoch() - ?, fingerprint, headers, reply FROM requests
         WHERE id = ?",
    )?;
    let mut rows = query.query(params![GRACE_SECONDS, receipt.id.as_str()])?;
    while let Some(row) = rows.next()? {
        let (secret, is_recent): (Option<String>, bool) = (row.get(0)?, row.get(1)?);
        let is_theirs = match &secret {
            Some(own) => secret == receipt.secret || (is_recent && held.contains(own)),
            None => is_recent && receipt.secret.is_none(),
        };
        if is_theirs {
            return reply(row, receipt).map(Some);
        }
    }
    Ok(None)
}

fn reply(row: &Row<'_>, receipt: &Receipt) -> Result<Reply> {
    if row.get::<_, i64>(2)?.cast_unsigned() != receipt.fingerprint {
        return Err(Error::conflict("That id was used for another request. Give each its own."));
    }
    let lost = || Error::conflict("That was done already, but its reply was lost. Look again.");
    let body = row.get::<_, Option<Vec<u8>>>(4)?.ok_or_else(lost)?;
    Ok(Reply { headers: json(row, 3)?, body })
}

pub(crate) fn save(db: &Connection, receipt: &Receipt, reply: Option<&Reply>) -> Result<()> {
    let Receipt { secret, id, fingerprint } = receipt;
    db.prepare_cached("DELETE FROM requests WHERE id = ? AND secret IS ?")?
        .execute(params![id.as_str(), secret])?;
    forget_old(db, secret.as_deref())?;
    let headers = reply.map(|reply| serde_json::to_string(&reply.headers)).transpose()?;
    let body = reply.map(|reply| &reply.body);
    db.prepare_cached("INSERT INTO requests VALUES (?, ?, ?, unixepoch(), ?, ?)")?
        .execute(params![secret, id.as_str(), fingerprint.cast_signed(), headers, body])?;
    Ok(())
}

/// Leaves room for one more.
fn forget_old(db: &Connection, secret: Option<&str>) -> Result<()> {
    db.prepare_cached("DELETE FROM requests WHERE made < unixepoch() - ?")?
        .execute([MAX_SECONDS])?;
    let mut newest_first = db.prepare_cached(
        "SELECT rowid, coalesce(length(reply), 0) FROM requests WHERE secret IS ?
         ORDER BY rowid DESC",
    )?;
    let sizes = newest_first.query_map([secret], |row| row.try_into())?;
    let sizes: Vec<(Id, u32)> = sizes.collect::<Result<_, _>>()?;
    let mut bytes = 0;
    for (count, (row, size)) in (1..).zip(sizes) {
        bytes += size;
        if count >= MAX_REQUESTS || bytes > MAX_BYTES {
            db.prepare_cached("DELETE FROM requests WHERE secret IS ? AND rowid <= ?")?
                .execute(params![secret, row])?;
            break;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn database() -> Connection {
        let mut db = Connection::open_in_memory().unwrap();
        crate::store::migrations::all().to_latest(&mut db).unwrap();
        db
    }

    fn receipt(secret: Option<&str>, number: u32) -> Receipt {
        let id = number.to_string().try_into().unwrap();
        Receipt { secret: secret.map(str::to_owned), id, fingerprint: 0 }
    }

    fn answer(db: &Connection, receipt: &Receipt, bytes: usize) {
        save(db, receipt, Some(&Reply { headers: Vec::new(), body: vec![0; bytes] })).unwrap();
    }

    fn kept(db: &Connection, secret: &str, numbers: std::ops::Range<u32>) -> Vec<u32> {
        numbers.filter(|&it| find(db, &receipt(Some(secret), it), &[]).unwrap().is_some()).collect()
    }

    #[test]
    fn each_link_keeps_its_latest_by_count_and_by_size() {
        let db = database();
        answer(&db, &receipt(Some("quiet"), 0), 2);
        (0..503).for_each(|number| answer(&db, &receipt(Some("busy"), number), 2));
        (0..5).for_each(|number| answer(&db, &receipt(Some("wordy"), number), 3 << 20));
        assert_eq!(kept(&db, "quiet", 0..5), [0]);
        assert_eq!(kept(&db, "busy", 0..503), Vec::from_iter(3..503));
        assert_eq!(kept(&db, "wordy", 0..5), [2, 3, 4]);
    }

    #[test]
    fn without_a_working_link_a_reply_is_given_for_minutes_and_with_one_for_a_day() {
        let db = database();
        let age = |seconds: u32| db.execute("UPDATE requests SET made = made - ?", [seconds]);
        let unlinked =
            |number| find(&db, &receipt(None, number), &["old".to_owned()]).unwrap().is_some();
        answer(&db, &receipt(Some("old"), 0), 2);
        answer(&db, &receipt(None, 1), 2);
        assert_eq!([unlinked(0), unlinked(1)], [true, true]);
        age(600).unwrap();
        assert_eq!([unlinked(0), unlinked(1)], [false, false]);
        assert_eq!(kept(&db, "old", 0..2), [0]);
        age(24 * 60 * 60).unwrap();
        answer(&db, &receipt(None, 2), 2);
        assert!(kept(&db, "old", 0..2).is_empty());
    }
}
