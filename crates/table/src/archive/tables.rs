//! What an archive does with each table and column of the database.

use self::Holds::{
    Count, Flag, IdOf, Name, Person, PictureBytes, PictureKey, Plain, Secret, Skipped, Text, Time,
};
use crate::store::{handouts, messages, notes, players};

/// The rows of one campaign in one table.
pub(super) struct Table {
    pub(super) name: &'static str,
    /// Picks those of campaign `?1`.
    pub(super) condition: &'static str,
    pub(super) order: &'static str,
    pub(super) columns: &'static [(&'static str, Holds)],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// Any text or number, with no id in it.
    Plain,
    /// A number that starts low and goes up.
    Count,
    Flag,
    /// In seconds since 1970.
    Time,
    Name,
    /// Text of up to so many characters, or null.
    Text(usize),
    /// The id of a row of this table. A row's own id is one too.
    IdOf(&'static str),
    /// A player's id, which outlives the player, or 0 for the GM.
    Person,
    Json(Json),
    PictureKey,
    /// It is a file of its own in the archive.
    PictureBytes,
    /// Left out, since archives are shared. A restored row gets a fresh one.
    Secret,
    /// Left out. A restored row has the column's default.
    Skipped,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Json {
    Rules,
    Body,
    Staging,
    Seating,
    Travel,
    Call,
    Roll,
    Message,
}

const CAMPAIGN: (&str, Holds) = ("campaign", IdOf("campaigns"));

const SENTENCE: Holds = Text(2000);

/// The most rows that a table allows a campaign, where every page reads them all or makes room for them.
pub(super) const MOST_ROWS: [(&str, usize); 3] = [
    ("players", players::MAX_PLAYERS),
    ("handouts", handouts::MAX_HANDOUTS),
    ("messages", messages::MAX_KEPT as usize),
];

const fn of_campaign(name: &'static str, columns: &'static [(&'static str, Holds)]) -> Table {
    Table { name, condition: "campaign = ?1", order: "rowid", columns }
}

/// Each comes after those that it refers to.
pub(super) const TABLES: &[Table] = &[
    Table {
        name: "campaigns",
        condition: "id = ?1",
        order: "id",
        columns: &[
            ("id", IdOf("campaigns")),
            ("game", Plain),
            ("name", Name),
            ("rules", Holds::Json(Json::Rules)),
            ("invitation", Secret),
            ("deleted", Skipped),
            // A secret too, which is made when the GM asks for it.
            ("screen", Skipped),
            ("hides_numbers", Flag),
        ],
    },
    of_campaign(
        "players",
        &[("id", IdOf("players")), CAMPAIGN, ("name", Name), ("secret", Secret)],
    ),
    of_campaign(
        "pictures",
        &[CAMPAIGN, ("key", PictureKey), ("media_type", Plain), ("bytes", PictureBytes)],
    ),
    of_campaign(
        "documents",
        &[
            ("id", IdOf("documents")),
            CAMPAIGN,
            ("kind", Plain),
            ("body", Holds::Json(Json::Body)),
            ("revision", Count),
            ("player", IdOf("players")),
            ("staging", Holds::Json(Json::Staging)),
            ("deleted", Flag),
        ],
    ),
    of_campaign(
        "fights",
        &[
            ("id", IdOf("fights")),
            CAMPAIGN,
            ("name", SENTENCE),
            ("seed", Plain),
            ("head", Count),
            ("version", Count),
            ("players_version", Count),
            ("seating", Holds::Json(Json::Seating)),
            ("round", Count),
            ("over", Flag),
            ("deleted", Flag),
        ],
    ),
    Table {
        name: "records",
        condition: "fight IN (SELECT id FROM fights WHERE campaign = ?1)",
        order: "fight, position",
        columns: &[("fight", IdOf("fights")), ("position", Count), ("record", Plain)],
    },
    of_campaign("travels", &[CAMPAIGN, ("body", Holds::Json(Json::Travel))]),
    of_campaign(
        "calls",
        &[("id", IdOf("calls")), CAMPAIGN, ("terms", Holds::Json(Json::Call)), ("closed", Flag)],
    ),
    of_campaign(
        "rolls",
        &[
            ("id", IdOf("rolls")),
            CAMPAIGN,
            // No request that was sent to one campaign is repeated to another.
            ("receipt", Skipped),
            ("player", IdOf("players")),
            ("secret", Flag),
            ("call", IdOf("calls")),
            ("body", Holds::Json(Json::Roll)),
        ],
    ),
    Table {
        name: "awards",
        condition: "character IN (SELECT id FROM documents WHERE campaign = ?1)",
        order: "id",
        columns: &[
            ("id", IdOf("awards")),
            ("character", IdOf("documents")),
            ("text", SENTENCE),
            ("made", Time),
        ],
    },
    of_campaign(
        "portraits",
        &[
            CAMPAIGN,
            ("document", IdOf("documents")),
            ("creature", SENTENCE),
            ("picture", PictureKey),
        ],
    ),
    of_campaign(
        "notes",
        &[
            CAMPAIGN,
            ("document", IdOf("documents")),
            ("creature", SENTENCE),
            ("room", SENTENCE),
            ("text", Text(notes::MAX_CHARACTERS)),
        ],
    ),
    of_campaign(
        "handouts",
        &[
            ("id", IdOf("handouts")),
            CAMPAIGN,
            ("title", Name),
            ("text", Text(handouts::MAX_CHARACTERS)),
            ("picture", PictureKey),
            ("everyone", Flag),
            ("revision", Count),
            ("deleted", Flag),
        ],
    ),
    Table {
        name: "handout_readers",
        condition: "handout IN (SELECT id FROM handouts WHERE campaign = ?1)",
        order: "handout, player",
        columns: &[("handout", IdOf("handouts")), ("player", IdOf("players"))],
    },
    of_campaign(
        "messages",
        &[
            ("id", IdOf("messages")),
            CAMPAIGN,
            ("sender", Person),
            ("recipient", Person),
            ("made", Time),
            ("body", Holds::Json(Json::Message)),
            ("handout", IdOf("handouts")),
        ],
    ),
];

impl Table {
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        TABLES.iter().find(|table| table.name == name)
    }

    /// The names of the columns that are not among these kinds.
    pub(super) fn columns_but(&self, kinds: &[Holds]) -> Vec<&'static str> {
        let columns = self.columns.iter().filter(|(_, holds)| !kinds.contains(holds));
        columns.map(|&(name, _)| name).collect()
    }

    /// The query for a campaign's rows.
    pub(super) fn select(&self, columns: &[&str]) -> String {
        let Self { name, condition, order, .. } = self;
        format!("SELECT {} FROM {name} WHERE {condition} ORDER BY {order}", quoted(columns))
    }
}

pub(super) fn insert(table: &str, columns: &[&str]) -> String {
    let values = vec!["?"; columns.len()].join(", ");
    format!("INSERT INTO {table} ({}) VALUES ({values})", quoted(columns))
}

fn quoted(columns: &[&str]) -> String {
    Vec::from_iter(columns.iter().map(|name| format!("`{name}`"))).join(", ")
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::store::scratch;

    /// The GM's link, what tells a repeated request from a new one, and SQLite's own.
    const SKIPPED: [&str; 4] = ["gm", "receipts", "requests", "sqlite_sequence"];

    #[test]
    fn every_table_and_column_is_carried_or_skipped_on_purpose() {
        let db = scratch::open(scratch::VERSION).unwrap();
        let all = "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c
                   WHERE t.type = 'table'";
        let mut all = db.prepare(all).unwrap();
        let all = all.query_map([], |row| <(String, String)>::try_from(row)).unwrap();
        let stored = all.map(Result::unwrap).filter(|(table, _)| !SKIPPED.contains(&&**table));
        let stored: BTreeSet<_> = stored.map(|(table, name)| format!("{table}.{name}")).collect();
        let known = TABLES.iter().flat_map(|table| {
            table.columns.iter().map(|(column, _)| format!("{}.{column}", table.name))
        });
        let known: BTreeSet<_> = known.collect();
        let unsettled: Vec<_> = stored.symmetric_difference(&known).collect();
        assert!(unsettled.is_empty(), "say in archive/tables.rs what becomes of {unsettled:?}");
    }

    #[test]
    fn every_foreign_key_is_renumbered_and_its_table_comes_first() {
        let db = scratch::open(scratch::VERSION).unwrap();
        let keys = "SELECT `from`, `table` FROM pragma_foreign_key_list(?)";
        let mut keys = db.prepare(keys).unwrap();
        for (at, table) in TABLES.iter().enumerate() {
            let keys = keys.query_map([table.name], |row| <(String, String)>::try_from(row));
            for (column, parent) in keys.unwrap().map(Result::unwrap) {
                let parent = TABLES[..at].iter().find(|it| it.name == parent).unwrap().name;
                let is_renumbered = table.columns.contains(&(&*column, IdOf(parent)));
                assert!(is_renumbered, "{}.{column}", table.name);
            }
        }
    }
}
