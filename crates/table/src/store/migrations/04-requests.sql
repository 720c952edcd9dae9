-- The changes that were sent with an id, so that a repeat does nothing and gets the first reply.
CREATE TABLE requests (
    -- That of the sender's link. Someone who is joining has none.
    secret TEXT,
    id TEXT NOT NULL,
    -- A hash of the request.
    fingerprint INTEGER NOT NULL,
    -- In seconds since 1970.
    made INTEGER NOT NULL,
    -- A row is committed with its change, and these two follow once there is a reply.
    headers TEXT,
    reply BLOB,
    UNIQUE (id, secret)
) STRICT;

CREATE INDEX requests_by_secret ON requests (secret);
CREATE INDEX requests_by_age ON requests (made);

-- A roll's receipt starts with its sender, 0 for the GM, so that two people may use the same id.
UPDATE OR IGNORE rolls SET receipt = coalesce(player, 0) || ' ' || receipt WHERE receipt IS NOT NULL;

CREATE TABLE awards (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    character INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
    text TEXT NOT NULL,
    -- In seconds since 1970.
    made INTEGER NOT NULL
) STRICT;
