-- The public views of coverage items, which docs/database.md describes.

DROP VIEW IF EXISTS item_coverage;
CREATE VIEW item_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, i.label AS condition, i.words AS item,
  e.model_id, e.id AS element_id,
  CASE
    WHEN i.result = 4 THEN 'failed'
    WHEN i.result = 3 THEN 'passed'
    WHEN i.result = 2 THEN 'planned'
    WHEN i.result = 1 THEN 'pending'
    WHEN i.standing = 3 THEN 'infeasible'
    WHEN i.standing = 2 THEN 'undecided'
    ELSE 'untested' END AS status,
  i.step
FROM execution x
CROSS JOIN attempt a ON a.execution = x.id
CROSS JOIN item_result i ON i.attempt = a.id
CROSS JOIN snapshot_element e ON e.snapshot = x.snapshot AND e.element = i.element;

DROP VIEW IF EXISTS condition_coverage;
CREATE VIEW condition_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, c.label AS condition,
  count(*) FILTER (WHERE i.standing < 2 OR v.step IS NOT NULL) AS total,
  count(v.step) AS covered,
  count(*) FILTER (WHERE v.step <= a.passed) AS passed,
  count(*) FILTER (WHERE i.standing = 2 AND v.step IS NULL) AS undecided,
  count(*) FILTER (WHERE i.standing = 3 AND v.step IS NULL) AS infeasible
FROM execution x
CROSS JOIN attempt a ON a.execution = x.id
CROSS JOIN item_condition c ON c.execution = x.id
LEFT JOIN item i ON i.execution = x.id AND i.condition = c.number
LEFT JOIN item_visit v ON v.attempt = a.id AND v.item = i.number
GROUP BY x.name, a.number, c.label;
