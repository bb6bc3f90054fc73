-- Drafts. src/store/drafts/parts.h explains how a document is cut into parts.

CREATE TABLE draft (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  -- The canonical document without its models: a name and a seed, at most.
  root TEXT NOT NULL,
  discarded_at INTEGER
);

-- The newest row is the draft's state, so that an edit appends here and updates nothing.
CREATE TABLE draft_revision (
  draft INTEGER NOT NULL,
  revision INTEGER NOT NULL,
  operation TEXT NOT NULL,
  restored_from INTEGER,
  at INTEGER NOT NULL,
  vertices INTEGER NOT NULL,
  edges INTEGER NOT NULL,
  last_position INTEGER NOT NULL,
  PRIMARY KEY (draft, revision)
) WITHOUT ROWID;

-- The current revision, in document order. A part has been as it is since the revision `born`.
CREATE TABLE draft_part (
  draft INTEGER NOT NULL,
  model INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  position INTEGER NOT NULL,
  born INTEGER NOT NULL,
  id TEXT,
  source TEXT,
  target TEXT,
  json TEXT NOT NULL,
  PRIMARY KEY (draft, model, kind, position)
) WITHOUT ROWID;
CREATE INDEX draft_part_by_id ON draft_part (draft, model, id) WHERE id IS NOT NULL;
CREATE INDEX draft_part_by_source ON draft_part (draft, model, source) WHERE source IS NOT NULL;
CREATE INDEX draft_part_by_target ON draft_part (draft, model, target) WHERE target IS NOT NULL;

-- What was replaced or removed: each row held from `born` up to, but not in, `died`.
CREATE TABLE draft_past_part (
  draft INTEGER NOT NULL,
  model INTEGER NOT NULL,
  kind INTEGER NOT NULL,
  position INTEGER NOT NULL,
  born INTEGER NOT NULL,
  died INTEGER NOT NULL,
  id TEXT,
  source TEXT,
  target TEXT,
  json TEXT NOT NULL,
  PRIMARY KEY (draft, model, kind, position, born)
) WITHOUT ROWID;
