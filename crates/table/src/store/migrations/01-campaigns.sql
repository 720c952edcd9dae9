-- AUTOINCREMENT keeps an id from ever being given out twice, so an old link never opens
-- something else.

CREATE TABLE gm (
    secret TEXT NOT NULL
) STRICT;

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    -- The switches that differ from the game's own, as a JSON object.
    rules TEXT NOT NULL,
    invitation TEXT NOT NULL UNIQUE,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    secret TEXT NOT NULL UNIQUE
) STRICT;

CREATE TABLE documents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind TEXT NOT NULL,
    -- A JSON object, in the vocabulary of the TOML files.
    body TEXT NOT NULL,
    revision INTEGER NOT NULL DEFAULT 1,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    -- For an encounter, how it is set out at the table: who sits it out, places and picture.
    staging TEXT NOT NULL DEFAULT '{}',
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX documents_by_campaign ON documents (campaign, kind);
CREATE INDEX documents_by_player ON documents (player);

CREATE TABLE pictures (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- Random, so that a player cannot look ahead at the GM's maps.
    key TEXT NOT NULL,
    media_type TEXT NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (campaign, key)
) STRICT;
