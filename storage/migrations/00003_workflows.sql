-- +goose Up

CREATE TABLE workflows (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  kind       TEXT NOT NULL,
  width      INTEGER NOT NULL,
  lease      TEXT NOT NULL,
  created_at INTEGER NOT NULL,
  state      TEXT NOT NULL,
  parent     TEXT NOT NULL,
  pi         TEXT NOT NULL,
  bearer     INTEGER NOT NULL,
  key        TEXT NOT NULL,
  ended_at   INTEGER NOT NULL,
  reason     TEXT NOT NULL,
  later      TEXT NOT NULL -- JSON
) STRICT;
CREATE INDEX workflows_state ON workflows (state);

ALTER TABLE runs ADD COLUMN caller INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN workflow INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN step INTEGER NOT NULL DEFAULT 0;
ALTER TABLE runs ADD COLUMN conducted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX runs_caller ON runs (caller) WHERE caller != 0;
-- No step is ever started twice.
CREATE UNIQUE INDEX runs_step ON runs (workflow, step) WHERE workflow != 0;
