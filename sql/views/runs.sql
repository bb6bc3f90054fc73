-- The public views of executions, which docs/database.md describes.

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT x.name AS execution_id, a.number AS attempt, s.hash AS snapshot_id, x.draft_id, x.revision,
  x.generator, x.seed, a.status, a.steps,
  (SELECT coalesce(100 * count(v.element) / count(*), 0) FROM snapshot_element e
   LEFT JOIN visit v ON v.attempt = a.id AND v.element = e.element
   WHERE e.snapshot = s.id AND e.kind = 'edge' AND (x.walks_blocked OR NOT e.blocked)
  ) AS edge_coverage,
  (SELECT coalesce(100 * count(v.element) / count(*), 0) FROM snapshot_element e
   LEFT JOIN visit v ON v.attempt = a.id AND v.element = e.element
   WHERE e.snapshot = s.id AND e.kind = 'vertex' AND (x.walks_blocked OR NOT e.blocked)
  ) AS vertex_coverage,
  strftime('%Y-%m-%dT%H:%M:%fZ', a.started_at / 1000.0, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', a.updated_at / 1000.0, 'unixepoch') AS updated_at,
  a.reason, a.message, a.keeps_coverage, x.closed_at IS NOT NULL AS closed, x.rerun_of
FROM execution x
JOIN snapshot s ON s.id = x.snapshot
JOIN attempt a ON a.execution = x.id;

DROP VIEW IF EXISTS steps;
CREATE VIEW steps AS
SELECT x.name AS execution_id, a.number AS attempt, t.number AS step, e.model_id,
  e.id AS element_id, e.name, e.kind,
  coalesce(t.data, (SELECT d.data FROM step d WHERE d.attempt = a.id AND d.number = t.data_step))
    AS data,
  CASE
    WHEN t.number = a.steps AND a.status = 'failed' THEN 'failed'
    WHEN t.number = a.steps AND a.status IN ('running', 'abandoned') THEN 'pending'
    ELSE 'passed' END AS result,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.at / 1000.0, 'unixepoch') AS at
FROM execution x
JOIN attempt a ON a.execution = x.id
CROSS JOIN step t ON t.attempt = a.id
CROSS JOIN snapshot_element e ON e.snapshot = x.snapshot AND e.element = t.element;

DROP VIEW IF EXISTS data_calls;
CREATE VIEW data_calls AS
SELECT x.name AS execution_id, a.number AS attempt, c.after_step, c.json AS values_json, c.script
FROM execution x
JOIN attempt a ON a.execution = x.id
JOIN data_call c ON c.attempt = a.id;

DROP VIEW IF EXISTS element_coverage;
CREATE VIEW element_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, e.model_id, e.id AS element_id, e.name, e.kind,
  coalesce(v.count, 0) AS visits, v.element IS NOT NULL AS covered
FROM execution x
JOIN attempt a ON a.execution = x.id
JOIN snapshot_element e ON e.snapshot = x.snapshot AND (x.walks_blocked OR NOT e.blocked)
LEFT JOIN visit v ON v.attempt = a.id AND v.element = e.element;

DROP VIEW IF EXISTS requirement_coverage;
CREATE VIEW requirement_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, r.requirement,
  CASE max((SELECT result FROM visit_result v WHERE v.attempt = a.id AND v.element = e.element))
    WHEN 3 THEN 'failed' WHEN 2 THEN 'passed' ELSE 'untested' END AS status
FROM execution x
JOIN attempt a ON a.execution = x.id
JOIN snapshot_requirement r ON r.snapshot = x.snapshot
JOIN snapshot_element e ON e.snapshot = r.snapshot AND e.element = r.element
WHERE x.walks_blocked OR NOT e.blocked
GROUP BY x.name, a.number, r.requirement;

DROP VIEW IF EXISTS model_coverage;
CREATE VIEW model_coverage AS
SELECT s.hash AS snapshot_id, e.model_id, e.id AS element_id, e.name, e.kind,
  coalesce(t.visits, 0) AS visits, coalesce(t.failures, 0) AS failures
FROM snapshot s
JOIN snapshot_element e ON e.snapshot = s.id
LEFT JOIN (
  SELECT x.snapshot, v.element, sum(v.count) AS visits, sum(v.failed_here) AS failures
  FROM execution x
  JOIN attempt a ON a.execution = x.id
  JOIN visit_result v ON v.attempt = a.id
  WHERE x.rerun_of IS NULL
  GROUP BY x.snapshot, v.element
) t ON t.snapshot = s.id AND t.element = e.element
WHERE NOT e.blocked OR s.id IN (SELECT snapshot FROM execution WHERE walks_blocked);
