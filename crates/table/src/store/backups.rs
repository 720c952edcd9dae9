//! The folder of backups: what is in it, and what is kept.
//!
//! A backup is `backups/CAMPAIGN/0007_2027-03-14T193005Z_the-long-road.fracas`. Its number gives
//! its order, since a clock can be set back.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Id;
use crate::error::{Error, Result};

pub(crate) const EXTENSION: &str = "fracas";
/// How many of the latest are kept, and of how many other days the last.
const LATEST: usize = 3;
const DAYS: usize = 4;

pub(crate) struct Backups {
    folder: PathBuf,
    /// By campaign, why its last backup could not be made.
    failures: Mutex<BTreeMap<Id, String>>,
}

pub(crate) struct Backup {
    pub(crate) number: u32,
    /// As `2027-03-14T19:30:05Z`.
    pub(crate) made: String,
    pub(crate) bytes: u64,
    pub(crate) path: PathBuf,
}

impl Backup {
    fn at(path: PathBuf) -> Option<Self> {
        let name = path.file_name()?.to_str()?.strip_suffix(EXTENSION)?;
        let mut parts = name.split('_');
        let (number, time) = (parts.next()?.parse().ok()?, parts.next()?);
        let shape = time.replace(|letter: char| letter.is_ascii_digit(), "0");
        let made = (shape == "0000-00-00T000000Z")
            .then(|| format!("{}:{}:{}", &time[..13], &time[13..15], &time[15..]))?;
        Some(Self { number, made, bytes: path.metadata().ok()?.len(), path })
    }

    fn day(&self) -> &str {
        &self.made[..10]
    }
}

impl Backups {
    pub(super) fn in_folder(data: &Path) -> Self {
        Self { folder: data.join("backups"), failures: Mutex::default() }
    }

    fn folder_of(&self, campaign: Id) -> PathBuf {
        self.folder.join(campaign.to_string())
    }

    /// The highest id of any campaign that has backups, whether or not the database knows of it.
    pub(super) fn last_campaign(&self) -> Id {
        let folders = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let ids = folders.filter_map(|it| it.file_name().to_str()?.parse::<u32>().ok());
        ids.max().unwrap_or(0).into()
    }

    /// Newest first.
    pub(crate) fn list(&self, campaign: Id) -> Vec<Backup> {
        let files = fs::read_dir(self.folder_of(campaign)).into_iter().flatten().flatten();
        let mut backups: Vec<_> = files.filter_map(|file| Backup::at(file.path())).collect();
        backups.sort_by_key(|backup| Reverse(backup.number));
        backups
    }

    pub(crate) fn open(&self, campaign: Id, number: u32) -> Result<(Backup, File)> {
        let backup = self.list(campaign).into_iter().find(|it| it.number == number);
        let backup = backup.ok_or_else(|| Error::missing("That backup is no longer kept."))?;
        let file = File::open(&backup.path)?;
        Ok((backup, file))
    }

    /// It has its name only once it is whole and on disk, and only then do older ones make way.
    pub(crate) fn add(
        &self,
        campaign: Id,
        (made, stem): (&str, &str),
        write: impl FnOnce(&File) -> Result<()>,
    ) -> Result<()> {
        let folder = self.folder_of(campaign);
        fs::create_dir_all(&folder)?;
        let number = self.list(campaign).first().map_or(1, |last| last.number.saturating_add(1));
        let name = format!("{number:04}_{}_{stem}.{EXTENSION}", made.replace(':', ""));
        // Always the same, so that what a crash leaves is written over.
        let unfinished = folder.join("unfinished");
        let finish = || {
            let file = File::create(&unfinished)?;
            write(&file)?;
            file.sync_all()?;
            Ok(fs::rename(&unfinished, folder.join(name))?)
        };
        finish().inspect_err(|_: &Error| _ = fs::remove_file(&unfinished))?;
        // Not every system can flush a folder.
        let _ = File::open(&folder).and_then(|folder| folder.sync_all());
        Ok(self.thin(campaign)?)
    }

    fn thin(&self, campaign: Id) -> io::Result<()> {
        let mut kept: Vec<Backup> = Vec::new();
        for backup in self.list(campaign) {
            let is_of_another_day = kept.iter().all(|it| it.day() != backup.day());
            if kept.len() < LATEST || is_of_another_day && kept.len() < LATEST + DAYS {
                kept.push(backup);
            } else {
                fs::remove_file(backup.path)?;
            }
        }
        Ok(())
    }

    pub(crate) fn erase(&self, campaign: Id) -> Result<()> {
        let folder = self.folder_of(campaign);
        if folder.is_dir() {
            fs::remove_dir_all(folder)?;
        }
        Ok(())
    }

    pub(crate) fn failure(&self, campaign: Id) -> Option<String> {
        self.failures().get(&campaign).cloned()
    }

    /// None says that all is well again.
    pub(crate) fn note_failure(&self, campaign: Id, why: Option<&Error>) {
        match why {
            Some(why) => self.failures().insert(campaign, why.to_string()),
            None => self.failures().remove(&campaign),
        };
    }

    fn failures(&self) -> MutexGuard<'_, BTreeMap<Id, String>> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_latest_are_kept_and_the_last_of_a_few_earlier_days_whatever_the_clock_says() {
        let data = tempfile::tempdir().unwrap();
        let backups = Backups::in_folder(data.path());
        let add = |made: &str| backups.add(1, (made, "road"), |_| Ok(())).unwrap();
        let kept =
            || Vec::from_iter(backups.list(1).into_iter().map(|it| it.made[8..13].to_owned()));
        for day in ["01", "08", "09", "15", "22", "29"] {
            (18..23).for_each(|hour| add(&format!("2027-03-{day}T{hour}:00:00Z")));
        }
        assert_eq!(kept(), ["29T22", "29T21", "29T20", "22T22", "15T22", "09T22", "08T22"]);
        add("1999-12-31T00:00:00Z");
        assert_eq!(kept()[..3], ["31T00", "29T22", "29T21"]);
    }
}
