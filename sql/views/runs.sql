-- The public views of executions, which docs/database.md describes. Each is written so that a query
-- reads the rows of the runs that it asks about, and not the whole model for each of them.

CREATE INDEX IF NOT EXISTS attempt_by_start
ON attempt (strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1000.0, 'unixepoch'), number);
CREATE INDEX IF NOT EXISTS attempt_failed
ON attempt (strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1000.0, 'unixepoch'))
WHERE status = 'failed';
CREATE INDEX IF NOT EXISTS attempt_keeping ON attempt (execution) WHERE keeps_coverage;
CREATE INDEX IF NOT EXISTS requirement_by_element ON snapshot_requirement (snapshot, element);

DROP VIEW IF EXISTS runs;
CREATE VIEW runs AS
SELECT x.name AS execution_id, a.number AS attempt, s.hash AS snapshot_id, x.draft_id, x.revision,
  x.generator, x.seed, a.status, a.steps, a.edge_coverage, a.vertex_coverage,
  strftime('%Y-%m-%dT%H:%M:%fZ', a.started_at / 1000.0, 'unixepoch') AS started_at,
  strftime('%Y-%m-%dT%H:%M:%fZ', a.updated_at / 1000.0, 'unixepoch') AS updated_at,
  a.reason, a.message, a.keeps_coverage, x.closed_at IS NOT NULL AS closed,
  iif(x.stumbled, NULL, x.rerun_of) AS rerun_of,
  x.label, a.signature, x.planned, a.shortfall, p.suite AS suite_id, p.number AS path, p.shard
FROM execution x
JOIN snapshot s ON s.id = x.snapshot
JOIN attempt a ON a.execution = x.id
LEFT JOIN suite_path p ON p.execution = x.id;

DROP VIEW IF EXISTS steps;
CREATE VIEW steps AS
SELECT x.name AS execution_id, a.number AS attempt, t.number AS step, e.model_id,
  e.id AS element_id, e.name, e.kind,
  coalesce(t.data, (SELECT d.data FROM step d WHERE d.attempt = a.id AND d.number = t.data_step))
    AS data,
  CASE
    WHEN t.number <= a.passed THEN 'passed'
    WHEN t.number = a.steps AND a.status = 'failed' THEN 'failed'
    WHEN x.planned THEN 'planned'
    ELSE 'pending' END AS result,
  strftime('%Y-%m-%dT%H:%M:%fZ', t.at / 1000.0, 'unixepoch') AS at,
  t.reset > 0 AS reset,
  (SELECT iif(x.planned, NULL, (n.at - t.at) / 1000.0) FROM step n
   WHERE n.attempt = a.id AND n.number = t.number + 1) AS seconds,
  t.arguments, t.expected, t.alternatives, t.observed
FROM execution x
JOIN attempt a ON a.execution = x.id
CROSS JOIN step t ON t.attempt = a.id
CROSS JOIN snapshot_element e ON e.snapshot = x.snapshot AND e.element = t.element;

DROP VIEW IF EXISTS data_calls;
CREATE VIEW data_calls AS
SELECT x.name AS execution_id, a.number AS attempt, c.after_step, c.json AS values_json, c.script
FROM execution x
JOIN attempt a ON a.execution = x.id
CROSS JOIN data_call c ON c.attempt = a.id;

DROP VIEW IF EXISTS element_coverage;
CREATE VIEW element_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, e.model_id, e.id AS element_id, e.name, e.kind,
  coalesce(v.count, 0) AS visits, coalesce(v.count > 0 OR v.kept, 0) AS covered
FROM execution x
JOIN attempt a ON a.execution = x.id
JOIN snapshot_element e ON e.snapshot = x.snapshot AND (x.walks_blocked OR NOT e.blocked)
LEFT JOIN visit v ON v.attempt = a.id AND v.element = e.element;

-- One part for each status, so that SQLite skips those that a query rules out. Only 'untested' has
-- to go through all requirements for each attempt.
DROP VIEW IF EXISTS requirement_coverage;
CREATE VIEW requirement_coverage AS
SELECT x.name AS execution_id, a.number AS attempt, r.requirement, 'failed' AS status
FROM attempt a
CROSS JOIN execution x ON x.id = a.execution
CROSS JOIN visit_result v ON v.attempt = a.id AND v.result = 4
CROSS JOIN snapshot_requirement r ON r.snapshot = x.snapshot AND r.element = v.element
WHERE a.id IN (
  SELECT id FROM attempt WHERE status = 'failed'
  UNION ALL
  SELECT id FROM attempt WHERE keeps_coverage
)
GROUP BY x.name, a.number, r.requirement
UNION ALL
SELECT x.name, a.number, r.requirement, 'passed' AS status
FROM execution x
CROSS JOIN attempt a ON a.execution = x.id
CROSS JOIN visit_result v ON v.attempt = a.id
CROSS JOIN snapshot_requirement r ON r.snapshot = x.snapshot AND r.element = v.element
GROUP BY x.name, a.number, r.requirement
HAVING max(v.result) = 3
UNION ALL
SELECT x.name, a.number, r.requirement, 'untested' AS status
FROM execution x
CROSS JOIN attempt a ON a.execution = x.id
CROSS JOIN snapshot_requirement r ON r.snapshot = x.snapshot
CROSS JOIN snapshot_element e ON e.snapshot = r.snapshot AND e.element = r.element
WHERE x.walks_blocked OR NOT e.blocked
GROUP BY x.name, a.number, r.requirement
HAVING coalesce(
  max((SELECT result FROM visit_result v WHERE v.attempt = a.id AND v.element = e.element)), 0) < 3
ORDER BY execution_id, attempt, requirement;

-- Private: each element that counts, over all runs of its snapshot but reruns. The sums pass through
-- JSON, since only a table-valued function can be joined to one snapshot's rows alone.
DROP VIEW IF EXISTS snapshot_result;
CREATE VIEW snapshot_result AS
SELECT s.id AS snapshot, s.hash AS snapshot_id, e.element, e.model_id, e.id AS element_id, e.name,
  e.kind, json_extract(t.value, '$[1]') AS visits, json_extract(t.value, '$[2]') AS failures,
  json_extract(t.value, '$[3]') AS planned_visits, json_extract(t.value, '$[4]') AS result
FROM snapshot s
CROSS JOIN json_each((
  SELECT json_group_array(sums) FROM (
    SELECT json_array(element, sum(count), sum(failed_here), sum(planned * count), max(result))
      AS sums
    FROM (
      SELECT element, 0 AS count, 0 AS failed_here, 0 AS planned, 0 AS result
      FROM snapshot_element
      WHERE snapshot = s.id
        AND (NOT blocked OR s.id IN (SELECT snapshot FROM execution WHERE walks_blocked))
      UNION ALL
      SELECT v.element, v.count, v.failed_here, x.planned, v.result
      FROM execution x
      CROSS JOIN attempt a ON a.execution = x.id
      CROSS JOIN visit_result v ON v.attempt = a.id
      WHERE x.snapshot = s.id AND (x.rerun_of IS NULL OR x.stumbled)
    ) AS each_visit
    GROUP BY element
  ) AS each_element
)) t
CROSS JOIN snapshot_element e ON e.snapshot = s.id AND e.element = json_extract(t.value, '$[0]');

DROP VIEW IF EXISTS model_coverage;
CREATE VIEW model_coverage AS
SELECT snapshot_id, model_id, element_id, name, kind, visits, failures, planned_visits
FROM snapshot_result;

DROP VIEW IF EXISTS model_requirements;
CREATE VIEW model_requirements AS
SELECT e.snapshot_id, r.requirement,
  CASE max(e.result) WHEN 4 THEN 'failed' WHEN 3 THEN 'passed' ELSE 'untested' END AS status
FROM snapshot_result e
CROSS JOIN snapshot_requirement r ON r.snapshot = e.snapshot AND r.element = e.element
GROUP BY e.snapshot_id, r.requirement;

DROP VIEW IF EXISTS suites;
CREATE VIEW suites AS
SELECT s.hash AS snapshot_id, p.suite AS suite_id, max(p.paths) AS paths,
  max(p.paths) - count(DISTINCT p.number) AS missing_paths, max(p.shortfall) AS shortfall
FROM suite_path p
CROSS JOIN execution x ON x.id = p.execution
CROSS JOIN snapshot s ON s.id = x.snapshot
GROUP BY s.hash, p.suite;
