-- What makes a verdict true: which steps have passed, which runs were only planned, and which suite
-- a run belongs to.

DROP VIEW visit_result;

-- A `planned` execution had no client, so nobody performed its steps. A rerun that `stumbled` on
-- another failure than the one it was to reproduce counts as an ordinary run.
ALTER TABLE execution ADD COLUMN planned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE execution ADD COLUMN stumbled INTEGER NOT NULL DEFAULT 0;
ALTER TABLE execution ADD COLUMN label TEXT;
CREATE INDEX execution_by_snapshot ON execution (snapshot);

-- The steps up to `passed` have passed. Later ones are pending, but for the last of an attempt that
-- has failed. `handed_over` is a step that its client had received when its server ended in good
-- order. `shortfall` says why the attempt is no success even if it completes. The two coverages are
-- whole percent, and are kept here so that a list of runs need not count their elements.
ALTER TABLE attempt ADD COLUMN passed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempt ADD COLUMN handed_over INTEGER;
ALTER TABLE attempt ADD COLUMN signature TEXT;
ALTER TABLE attempt ADD COLUMN shortfall TEXT;
ALTER TABLE attempt ADD COLUMN edge_coverage INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempt ADD COLUMN vertex_coverage INTEGER NOT NULL DEFAULT 0;

-- 1 if it is unfulfillable for good, because it broke an invariant or failed an assertion.
ALTER TABLE attempt ADD COLUMN violated INTEGER NOT NULL DEFAULT 0;

-- `reset` is 1 if the walk began again at another model's start, and 2 if it did so with fresh data.
-- The others are JSON, or NULL for a step that has none. `observed` is as the client sent it.
ALTER TABLE step ADD COLUMN reset INTEGER NOT NULL DEFAULT 0;
ALTER TABLE step ADD COLUMN arguments TEXT;
ALTER TABLE step ADD COLUMN expected TEXT;
ALTER TABLE step ADD COLUMN alternatives TEXT;
ALTER TABLE step ADD COLUMN observed TEXT;
-- Only of steps that were sent together with their variables, so that they can be sent again.
ALTER TABLE step ADD COLUMN variables TEXT;

-- Whether the attempt took the element over as covered. A failure is inherited without that.
ALTER TABLE visit ADD COLUMN kept INTEGER NOT NULL DEFAULT 0;

-- An execution that walks a path of a suite, with all that graphwalker/suite_ticket.h says of it.
CREATE TABLE suite_path (
  execution INTEGER PRIMARY KEY,
  suite TEXT NOT NULL,
  number INTEGER NOT NULL,
  paths INTEGER NOT NULL,
  shard INTEGER NOT NULL,
  shards INTEGER NOT NULL,
  shard_paths INTEGER NOT NULL,
  shortfall TEXT
);

-- Why an attempt could not go on, when it last became unfulfillable: a gw_verdict's elements.
CREATE TABLE unreached (
  attempt INTEGER NOT NULL,
  number INTEGER NOT NULL,
  element INTEGER NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (attempt, number)
) WITHOUT ROWID;

CREATE TRIGGER unreached_end AFTER DELETE ON attempt BEGIN
  DELETE FROM unreached WHERE attempt = old.id;
END;

-- In memory only: the attempts that have ended, oldest first, and what they weigh. See
-- src/store/runs/retention.c.
CREATE TABLE retained (
  id INTEGER PRIMARY KEY,
  attempt INTEGER NOT NULL UNIQUE,
  whole INTEGER NOT NULL,
  history INTEGER NOT NULL,
  results INTEGER NOT NULL
);
CREATE INDEX retained_whole ON retained (id) WHERE whole;
CREATE INDEX retained_history ON retained (id) WHERE history > 0;

-- `result`, like `inherited`, is a gw_result: 1 pending, 2 planned, 3 passed and 4 failed.
CREATE VIEW visit_result AS
SELECT v.attempt, v.element, v.count, v.first_step,
  max(v.inherited, CASE
    WHEN v.count = 0 THEN 0
    WHEN v.last_step = a.steps AND a.status = 'failed' THEN 4
    WHEN v.first_step <= a.passed THEN 3
    WHEN x.planned THEN 2
    ELSE 1 END) AS result,
  v.last_step IS a.steps AND a.status = 'failed' AS failed_here,
  v.kept OR (v.count > 0 AND v.first_step <= a.passed) AS has_passed
FROM attempt a
CROSS JOIN execution x ON x.id = a.execution
CROSS JOIN visit v ON v.attempt = a.id;
