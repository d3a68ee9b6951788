-- +goose Up
-- Times are Unix milliseconds.

CREATE TABLE identity (id TEXT NOT NULL, secret BLOB NOT NULL) STRICT;
INSERT INTO identity VALUES (lower(hex(randomblob(4))), randomblob(32));

-- A retried POST finds its key here and gets the same runs.
CREATE TABLE dispatches (
  key      TEXT PRIMARY KEY,
  at       INTEGER NOT NULL,
  runs     TEXT NOT NULL, -- JSON
  rejected TEXT NOT NULL  -- JSON
) STRICT;

CREATE TABLE runs (
  id            INTEGER PRIMARY KEY AUTOINCREMENT,
  agent         TEXT NOT NULL,
  cwd           TEXT NOT NULL,
  project       TEXT NOT NULL,
  isolation     TEXT NOT NULL,
  fork_of       INTEGER NOT NULL,
  created_at    INTEGER NOT NULL,
  lease         TEXT NOT NULL,
  -- Differs between the runs that may share a lease: resumed ones, and a batch's items on different models.
  lease_variant TEXT NOT NULL,
  -- How much clean-up has removed: 1 the result files, 2 the transcript too.
  swept         INTEGER NOT NULL DEFAULT 0,
  parent        TEXT NOT NULL,
  state         TEXT NOT NULL,
  attempt       INTEGER NOT NULL,
  model         TEXT NOT NULL,
  model_from    TEXT NOT NULL,
  thinking      TEXT NOT NULL,
  thinking_from TEXT NOT NULL,
  input         INTEGER NOT NULL,
  output        INTEGER NOT NULL,
  cache_read    INTEGER NOT NULL,
  cache_write   INTEGER NOT NULL,
  cost          REAL NOT NULL,
  context       INTEGER NOT NULL,
  context_limit INTEGER NOT NULL,
  fate          TEXT NOT NULL,
  started_at    INTEGER NOT NULL,
  ended_at      INTEGER NOT NULL,
  reason        TEXT NOT NULL,
  unresumable   TEXT NOT NULL,
  -- The long values come last, so that reading the others never follows an overflow page.
  task          TEXT NOT NULL,
  tools         TEXT NOT NULL, -- JSON, as are the rest
  notes         TEXT NOT NULL,
  edits         TEXT NOT NULL,
  thread        TEXT NOT NULL,
  orders        TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX runs_lease ON runs (lease, lease_variant) WHERE state IN ('queued', 'running', 'landing', 'parked');
CREATE INDEX runs_state ON runs (state);
CREATE INDEX runs_fate ON runs (fate);
CREATE INDEX runs_project ON runs (project);
CREATE INDEX runs_ended ON runs (ended_at);
CREATE INDEX runs_unswept ON runs (swept, project, ended_at) WHERE swept < 2;

CREATE TABLE moments (
  id      INTEGER PRIMARY KEY,
  run     INTEGER NOT NULL REFERENCES runs,
  at      INTEGER NOT NULL,
  event   TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  blocker INTEGER NOT NULL,
  detail  TEXT NOT NULL
) STRICT;
CREATE INDEX moments_run ON moments (run);
CREATE INDEX moments_at ON moments (at);

-- One row for each model request.
CREATE TABLE charges (
  id          INTEGER PRIMARY KEY,
  run         INTEGER NOT NULL REFERENCES runs,
  attempt     INTEGER NOT NULL,
  at          INTEGER NOT NULL,
  model       TEXT NOT NULL,
  input       INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cost        REAL NOT NULL
) STRICT;
CREATE INDEX charges_run ON charges (run);
CREATE INDEX charges_at ON charges (at);

-- The outbox.
CREATE TABLE results (
  seq        INTEGER PRIMARY KEY,
  id         TEXT NOT NULL UNIQUE,
  run        INTEGER NOT NULL REFERENCES runs,
  parent     TEXT NOT NULL,
  pi         TEXT NOT NULL,
  offered_to TEXT NOT NULL,
  pending    INTEGER NOT NULL,
  at         INTEGER NOT NULL,
  state      TEXT NOT NULL,
  urgency    TEXT NOT NULL,
  model      TEXT NOT NULL,
  usage      TEXT NOT NULL, -- JSON
  text       TEXT NOT NULL
) STRICT;
CREATE INDEX results_run ON results (run);
CREATE INDEX results_pending ON results (parent) WHERE pending;

CREATE TABLE trust (
  project TEXT PRIMARY KEY,
  digest  TEXT NOT NULL,
  at      INTEGER NOT NULL
) STRICT;
