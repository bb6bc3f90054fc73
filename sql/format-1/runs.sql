-- Executions. Times are milliseconds since 1970. An element is its index in the snapshot: model by
-- model, its vertices and then its edges. Packed values are those of graphwalker/text.h.

-- `models` are packed, and `hash` is that of those bytes.
CREATE TABLE snapshot (
  id INTEGER PRIMARY KEY,
  hash TEXT NOT NULL UNIQUE,
  models BLOB NOT NULL
);

-- These two spell a snapshot out for the views, so they are filled in files only.
CREATE TABLE snapshot_element (
  snapshot INTEGER NOT NULL,
  element INTEGER NOT NULL,
  model_id TEXT NOT NULL,
  id TEXT NOT NULL,
  name TEXT,
  kind TEXT NOT NULL,
  blocked INTEGER NOT NULL,
  PRIMARY KEY (snapshot, element)
) WITHOUT ROWID;

CREATE TABLE snapshot_requirement (
  snapshot INTEGER NOT NULL,
  requirement TEXT NOT NULL,
  element INTEGER NOT NULL,
  PRIMARY KEY (snapshot, requirement, element)
) WITHOUT ROWID;

-- `generator` is for people; the generator of each model is among the packed `options`.
-- `rerun_of` is the name of the failed execution, if this one is a candidate for shrinking that.
CREATE TABLE execution (
  id INTEGER PRIMARY KEY,
  name TEXT NOT NULL UNIQUE,
  snapshot INTEGER NOT NULL,
  draft_id TEXT,
  revision INTEGER,
  generator TEXT,
  seed TEXT NOT NULL,
  walks_blocked INTEGER NOT NULL,
  closed_at INTEGER,
  rerun_of TEXT,
  options BLOB NOT NULL
);

-- Every change to an attempt raises its `version`, and no id is used twice, so the two tell whether
-- a cached walk is current. `reason` is why it is unfulfillable, and `message` says that or what
-- failed. `cut_steps` is NULL while history is whole, and otherwise how many steps are gone.
CREATE TABLE attempt (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  execution INTEGER NOT NULL,
  number INTEGER NOT NULL,
  keeps_coverage INTEGER NOT NULL,
  started_at INTEGER NOT NULL,
  updated_at INTEGER NOT NULL,
  version INTEGER NOT NULL DEFAULT 0,
  steps INTEGER NOT NULL DEFAULT 0,
  elapsed_ms INTEGER NOT NULL DEFAULT 0,
  status TEXT NOT NULL DEFAULT 'running',
  reason TEXT,
  message TEXT,
  cut_steps INTEGER,
  cursor BLOB,
  UNIQUE (execution, number)
);

-- All that an attempt was told to avoid. A vertex takes its edges with it, which are not listed.
CREATE TABLE avoided (
  attempt INTEGER NOT NULL,
  element INTEGER NOT NULL,
  PRIMARY KEY (attempt, element)
) WITHOUT ROWID;

-- The latest of each part of a walk but its cursor, and the step that made it. The id is
-- 16 * attempt + part: a search among integer keys never reads a large neighbour.
CREATE TABLE walk_part (
  id INTEGER PRIMARY KEY,
  step INTEGER NOT NULL,
  bytes BLOB NOT NULL
);

-- A step has either its `data` string, or in `data_step` an earlier step that has the same.
CREATE TABLE step (
  attempt INTEGER NOT NULL,
  number INTEGER NOT NULL,
  element INTEGER NOT NULL,
  at INTEGER NOT NULL,
  data_step INTEGER,
  data TEXT,
  PRIMARY KEY (attempt, number)
) WITHOUT ROWID;

-- One row for each covered element. `inherited` is the result that the attempt took over with its
-- coverage, numbered as in visit_result, or 0; `count` is 0 while there is only that.
CREATE TABLE visit (
  attempt INTEGER NOT NULL,
  element INTEGER NOT NULL,
  count INTEGER NOT NULL DEFAULT 0,
  first_step INTEGER,
  last_step INTEGER,
  inherited INTEGER NOT NULL DEFAULT 0,
  PRIMARY KEY (attempt, element)
) WITHOUT ROWID;

-- In order of the attempt's `version` before the call, and of `number` among the calls of one
-- version. `model` is an index, or 4294967295 for the globals.
CREATE TABLE data_call (
  attempt INTEGER NOT NULL,
  version INTEGER NOT NULL,
  number INTEGER NOT NULL,
  after_step INTEGER NOT NULL,
  model INTEGER NOT NULL,
  json TEXT,
  script TEXT,
  PRIMARY KEY (attempt, version, number)
) WITHOUT ROWID;

-- `result` is 1 for pending, 2 for passed and 3 for failed. Only an attempt's last step can be
-- anything but passed, and its status says which.
CREATE VIEW visit_result AS
SELECT v.attempt, v.element, v.count, v.first_step,
  max(v.inherited, CASE
    WHEN v.count = 0 THEN 0
    WHEN v.last_step = a.steps AND a.status = 'failed' THEN 3
    WHEN v.first_step = a.steps AND a.status IN ('running', 'abandoned') THEN 1
    ELSE 2 END) AS result,
  v.last_step IS a.steps AND a.status = 'failed' AS failed_here
FROM visit v JOIN attempt a ON a.id = v.attempt;
