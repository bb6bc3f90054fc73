-- One row for each revision of each draft, discarded drafts included.
DROP VIEW IF EXISTS draft_revisions;
CREATE VIEW draft_revisions AS
SELECT
  draft.id AS draft_id,
  revision,
  operation,
  strftime('%Y-%m-%dT%H:%M:%fZ', at / 1000.0, 'unixepoch') AS at,
  restored_from,
  vertices,
  edges,
  draft.discarded_at IS NOT NULL AS discarded
FROM draft JOIN draft_revision ON draft_revision.draft = draft.key;
