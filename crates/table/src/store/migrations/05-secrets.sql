-- `version` as players are told it, which a secret change does not raise.
ALTER TABLE fights ADD COLUMN players_version INTEGER NOT NULL DEFAULT 0;

UPDATE fights SET players_version = version;
