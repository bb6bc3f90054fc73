-- In memory, a draft that went unused for too long: the how-manieth it was to expire. It keeps its
-- rows for a while, so that restore_revision can bring it back.
ALTER TABLE draft ADD COLUMN expired INTEGER;

-- What a part's scripts say of the draft's dialect, as graphwalker/inference.h numbers it; and for a
-- revision, the greatest of its parts. So an edit finds the dialect without reading other parts.
ALTER TABLE draft_part ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draft_past_part ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
ALTER TABLE draft_revision ADD COLUMN evidence INTEGER NOT NULL DEFAULT 0;
CREATE INDEX draft_part_by_evidence ON draft_part (draft, evidence) WHERE evidence > 0;
