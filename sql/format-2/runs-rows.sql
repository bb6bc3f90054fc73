-- Fills the columns of runs.sql for the rows of format 1.

-- The packed options end with whether the walk had no client, and the number of scheduled data
-- calls, which only a rerun has.
UPDATE execution SET planned = 1 WHERE rerun_of IS NULL AND substr(options, -2) = x'0100';

UPDATE attempt SET status = 'planned'
WHERE status = 'completed' AND execution IN (SELECT id FROM execution WHERE planned);

UPDATE attempt SET handed_over = steps,
  passed = CASE WHEN status IN ('completed', 'unfulfillable') THEN steps ELSE max(steps - 1, 0) END
WHERE execution IN (SELECT id FROM execution WHERE NOT planned);

-- Format 1 took a pending step (1) over as covered. An open run will walk it again; for one that
-- has completed it is too late.
UPDATE attempt
SET shortfall = 'A restart took a step that had no result for covered, and it was not walked again.'
WHERE status = 'completed'
  AND id IN (SELECT attempt FROM visit WHERE inherited = 1 AND count = 0);
DELETE FROM visit WHERE inherited = 1 AND count = 0;
UPDATE visit SET kept = inherited > 1, inherited = iif(inherited > 1, inherited + 1, 0)
WHERE inherited > 0;

WITH total AS MATERIALIZED (
  SELECT snapshot,
    sum(kind = 'edge') AS edges, sum(kind = 'edge' AND blocked) AS blocked_edges,
    sum(kind = 'vertex') AS vertices, sum(kind = 'vertex' AND blocked) AS blocked_vertices
  FROM snapshot_element GROUP BY snapshot
)
UPDATE attempt SET (edge_coverage, vertex_coverage) = (
  SELECT
    coalesce(100 * sum(e.kind = 'edge') / (t.edges - t.blocked_edges * (1 - x.walks_blocked)), 0)
      AS edge_percent,
    coalesce(
      100 * sum(e.kind = 'vertex') / (t.vertices - t.blocked_vertices * (1 - x.walks_blocked)), 0)
      AS vertex_percent
  FROM execution x
  CROSS JOIN total t ON t.snapshot = x.snapshot
  CROSS JOIN visit v ON v.attempt = attempt.id
  CROSS JOIN snapshot_element e ON e.snapshot = x.snapshot AND e.element = v.element
  WHERE x.id = attempt.execution
);
