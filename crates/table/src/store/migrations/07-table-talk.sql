-- The secret in the shared screen's link, once the GM has asked for one.
ALTER TABLE campaigns ADD COLUMN screen TEXT;
-- Whether foes' numbers are kept from players.
ALTER TABLE campaigns ADD COLUMN hides_numbers INTEGER NOT NULL DEFAULT 0;

CREATE UNIQUE INDEX campaigns_by_screen ON campaigns (screen);

-- A portrait or a note is of a document, or else of a creature that has none, by its name's slug.

CREATE TABLE portraits (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    document INTEGER REFERENCES documents ON DELETE CASCADE,
    creature TEXT,
    -- Its key in `pictures`.
    picture TEXT NOT NULL,
    CHECK ((document IS NULL) <> (creature IS NULL))
) STRICT;

CREATE UNIQUE INDEX portraits_by_subject ON portraits (campaign, coalesce(document, creature));

CREATE TABLE notes (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    document INTEGER REFERENCES documents ON DELETE CASCADE,
    creature TEXT,
    -- The name of one of an encounter's zones, or empty for the whole of the subject.
    room TEXT NOT NULL,
    text TEXT NOT NULL,
    CHECK ((document IS NULL) <> (creature IS NULL))
) STRICT;

CREATE UNIQUE INDEX notes_by_subject ON notes (campaign, coalesce(document, creature), room);

CREATE TABLE handouts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    -- Its key in `pictures`.
    picture TEXT,
    -- It is shown to every player, those who join later too, and on the shared screen.
    everyone INTEGER NOT NULL DEFAULT 0,
    revision INTEGER NOT NULL DEFAULT 1,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX handouts_by_campaign ON handouts (campaign);

-- Those who have been shown a handout that is not for everyone.
CREATE TABLE handout_readers (
    handout INTEGER NOT NULL REFERENCES handouts ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (handout, player)
) STRICT, WITHOUT ROWID;

-- The chat. In `sender` and `recipient` the GM is 0, and a player who has left keeps their id, so
-- that a whisper never becomes someone else's.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    sender INTEGER NOT NULL,
    -- Null unless it is a whisper.
    recipient INTEGER,
    -- In seconds since 1970.
    made INTEGER NOT NULL,
    -- The two names, and the text, the roll or the handout's title, as a JSON object with no ids.
    body TEXT NOT NULL,
    -- The handout that it shows.
    handout INTEGER REFERENCES handouts ON DELETE CASCADE
) STRICT;

CREATE INDEX messages_by_campaign ON messages (campaign);
