-- +goose Up

ALTER TABLE workflows ADD COLUMN plan TEXT NOT NULL DEFAULT 'null'; -- JSON
CREATE INDEX workflows_lease ON workflows (lease);
