-- +goose Up
-- What keeps the dashboard's pages quick however many runs are stored. Triggers keep it current.

ALTER TABLE runs ADD COLUMN outcome TEXT GENERATED ALWAYS AS (CASE
  WHEN state IN ('queued', 'running', 'landing', 'parked') THEN 'unfinished'
  WHEN fate IN ('landed', 'discarded') THEN fate
  WHEN state != 'completed' THEN state
  WHEN fate = 'direct' THEN 'landed'
  WHEN fate = 'kept' THEN 'kept'
  ELSE 'answered' END) VIRTUAL;

-- The local day is fixed when the charge is stored, so that a change of time zone moves nothing.
ALTER TABLE charges ADD COLUMN day TEXT NOT NULL DEFAULT '';

-- The sums of the charges, for each day and each project, role, model and outcome.
CREATE TABLE spend (
  day         TEXT NOT NULL,
  cut         TEXT NOT NULL,
  name        TEXT NOT NULL,
  requests    INTEGER NOT NULL,
  input       INTEGER NOT NULL,
  output      INTEGER NOT NULL,
  cache_read  INTEGER NOT NULL,
  cache_write INTEGER NOT NULL,
  cost        REAL NOT NULL,
  PRIMARY KEY (cut, day, name)
) STRICT, WITHOUT ROWID;

-- A row inserted here is added to its row of spend.
CREATE VIEW spending AS SELECT * FROM spend;

-- +goose StatementBegin
CREATE TRIGGER spending_adds INSTEAD OF INSERT ON spending BEGIN
  INSERT INTO spend VALUES (new.day, new.cut, new.name, new.requests, new.input, new.output, new.cache_read, new.cache_write, new.cost)
  ON CONFLICT DO UPDATE SET requests = requests + new.requests, input = input + new.input, output = output + new.output,
    cache_read = cache_read + new.cache_read, cache_write = cache_write + new.cache_write, cost = cost + new.cost;
END;

CREATE TRIGGER charge_counts AFTER UPDATE OF day ON charges BEGIN
  INSERT INTO spending
  SELECT new.day, cut.column1, CASE cut.column1 WHEN 'project' THEN project WHEN 'role' THEN agent WHEN 'model' THEN new.model ELSE outcome END,
         1, new.input, new.output, new.cache_read, new.cache_write, new.cost
  FROM runs, (VALUES ('project'), ('role'), ('model'), ('outcome')) AS cut WHERE id = new.run;
END;

CREATE TRIGGER charge_gets_day AFTER INSERT ON charges BEGIN
  UPDATE charges SET day = date(at / 1000, 'unixepoch', 'localtime') WHERE id = new.id;
END;

CREATE TRIGGER outcome_moves_spend AFTER UPDATE OF state, fate ON runs WHEN old.outcome != new.outcome BEGIN
  INSERT INTO spending
  SELECT day, 'outcome', iif(way.column1 > 0, new.outcome, old.outcome), way.column1 * count(*), way.column1 * sum(input), way.column1 * sum(output),
         way.column1 * sum(cache_read), way.column1 * sum(cache_write), way.column1 * sum(cost)
  FROM charges, (VALUES (-1), (1)) AS way WHERE run = new.id GROUP BY day, way.column1;
END;
-- +goose StatementEnd

UPDATE charges SET day = date(at / 1000, 'unixepoch', 'localtime');

CREATE INDEX runs_agent ON runs (agent);
CREATE INDEX runs_failed ON runs (ended_at) WHERE state = 'failed';
-- A filter that few runs pass reads this narrow index, and not the table.
CREATE INDEX runs_history ON runs (id, state, fate, agent, project);

CREATE VIRTUAL TABLE tasks USING fts5 (task, content = runs, content_rowid = id, detail = none, columnsize = 0);
INSERT INTO tasks (tasks) VALUES ('rebuild');

-- +goose StatementBegin
CREATE TRIGGER task_is_indexed AFTER INSERT ON runs BEGIN
  INSERT INTO tasks (rowid, task) VALUES (new.id, new.task);
END;
-- +goose StatementEnd
