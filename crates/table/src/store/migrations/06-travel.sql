-- A campaign with no row has never had a land, a store or a journal.
CREATE TABLE travels (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    -- Its land, trek, store and journal, and the steps that can be undone, as a JSON object.
    body TEXT NOT NULL
) STRICT;
