-- The coverage items (graphwalker/coverage.h) of an execution's conditions, and the steps that
-- covered them.

CREATE TABLE item_condition (
  execution INTEGER NOT NULL,
  number INTEGER NOT NULL,
  label TEXT NOT NULL,
  PRIMARY KEY (execution, number)
) WITHOUT ROWID;

-- `number` is the walk's, and `standing` a gw_item_standing, as at the first attempt.
CREATE TABLE item (
  execution INTEGER NOT NULL,
  number INTEGER NOT NULL,
  condition INTEGER NOT NULL,
  element INTEGER NOT NULL,
  standing INTEGER NOT NULL,
  words TEXT NOT NULL,
  PRIMARY KEY (execution, number)
) WITHOUT ROWID;

-- `step` is the first that covered the item, or 0 if the attempt took it over.
CREATE TABLE item_visit (
  attempt INTEGER NOT NULL,
  item INTEGER NOT NULL,
  step INTEGER NOT NULL,
  PRIMARY KEY (attempt, item)
) WITHOUT ROWID;

-- Each item for each attempt. `result` is a gw_result, as in visit_result. An item that was covered
-- counts whatever its standing.
CREATE VIEW item_result AS
SELECT a.id AS attempt, i.number, c.label, i.element, i.words, nullif(v.step, 0) AS step,
  iif(v.step IS NULL, i.standing, 0) AS standing,
  CASE
    WHEN v.step IS NULL THEN 0
    WHEN v.step <= a.passed THEN 3
    WHEN v.step = a.steps AND a.status = 'failed' THEN 4
    WHEN x.planned THEN 2
    ELSE 1 END AS result
FROM attempt a
CROSS JOIN execution x ON x.id = a.execution
CROSS JOIN item i ON i.execution = x.id
CROSS JOIN item_condition c ON c.execution = x.id AND c.number = i.condition
LEFT JOIN item_visit v ON v.attempt = a.id AND v.item = i.number;
