-- What a part's scripts say of the draft's dialect, as graphwalker/inference.h numbers it; and for a
-- revision, the greatest of its parts. So an edit finds the dialect without reading other parts.
ALTER TABLE draft_part ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draft_past_part ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draft_revision ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
CREATE INDEX draft_part_by_evidence ON draft_part (draft, evidence) WHERE evidence > 0;
