CREATE TABLE fights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    name TEXT NOT NULL,
    -- The 64 bits of the seed, read as signed.
    seed INTEGER NOT NULL,
    -- How many of its records are in force. The rest are undone.
    head INTEGER NOT NULL,
    version INTEGER NOT NULL,
    -- Who plays whom, standing orders and the picture, as a JSON object.
    seating TEXT NOT NULL,
    -- Copied from the journal, so that a list of fights need not open them.
    round INTEGER NOT NULL,
    over INTEGER NOT NULL,
    deleted INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX fights_by_campaign ON fights (campaign);

CREATE TABLE records (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    position INTEGER NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (fight, position)
) STRICT;

-- Every command that was acknowledged, by its sender's id for it, so that a repeat does nothing.
CREATE TABLE receipts (
    fight INTEGER NOT NULL REFERENCES fights ON DELETE CASCADE,
    command TEXT NOT NULL,
    version INTEGER NOT NULL,
    PRIMARY KEY (fight, command)
) STRICT, WITHOUT ROWID;

-- Checks and challenges that the GM has called for.
CREATE TABLE calls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    terms TEXT NOT NULL,
    closed INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX calls_by_campaign ON calls (campaign, closed);

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    -- Its sender's id for it, if they gave one.
    receipt TEXT,
    -- Who rolled: null for the GM.
    player INTEGER REFERENCES players ON DELETE SET NULL,
    secret INTEGER NOT NULL,
    call INTEGER REFERENCES calls ON DELETE SET NULL,
    body TEXT NOT NULL,
    UNIQUE (campaign, receipt)
) STRICT;

CREATE INDEX rolls_by_campaign ON rolls (campaign);
CREATE INDEX rolls_by_call ON rolls (call);
