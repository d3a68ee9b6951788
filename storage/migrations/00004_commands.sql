-- +goose Up

CREATE TABLE commands (
  id         INTEGER PRIMARY KEY AUTOINCREMENT,
  line       TEXT NOT NULL,
  project    TEXT NOT NULL,
  tag        TEXT NOT NULL,
  started_at INTEGER NOT NULL,
  outcome    TEXT NOT NULL,
  ended_at   INTEGER NOT NULL,
  error      TEXT NOT NULL,
  steps      TEXT NOT NULL, -- JSON
  output     TEXT NOT NULL
) STRICT;
CREATE INDEX commands_running ON commands (id) WHERE outcome = 'running';
