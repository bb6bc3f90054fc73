-- `element` is where the attempt failed. `reproduced_steps` is the step at which the candidate has
-- shown that failure, if it has. `reruns` and `minimal` repeat what `state` says, for when the
-- execution is closed.
ALTER TABLE shrink ADD COLUMN element INTEGER;
ALTER TABLE shrink ADD COLUMN reproduced_steps INTEGER;
ALTER TABLE shrink ADD COLUMN reruns INTEGER NOT NULL DEFAULT 0;
ALTER TABLE shrink ADD COLUMN minimal INTEGER NOT NULL DEFAULT 0;
CREATE INDEX shrink_by_candidate ON shrink (candidate);

-- The walks that show the failure of `attempt`, as in graphwalker/case.h: the shortest for each
-- `symptom`, which is the signature, or without one the message. If the attempt is a candidate
-- that stumbled on another failure, `found_for` is the attempt that was being shrunk. Otherwise only
-- the shortest of all is whole, and `json` of the others may have just their last steps.
CREATE TABLE failure_case (
  attempt INTEGER NOT NULL,
  symptom TEXT NOT NULL,
  element INTEGER NOT NULL,
  steps INTEGER NOT NULL,
  found_for INTEGER,
  json TEXT NOT NULL,
  observed TEXT, -- At its last step.
  UNIQUE (attempt, symptom)
);
CREATE INDEX failure_case_by_finder ON failure_case (found_for) WHERE found_for IS NOT NULL;

CREATE TRIGGER cases_end AFTER DELETE ON attempt BEGIN
  DELETE FROM failure_case WHERE attempt = old.id;
END;

-- The cases of format 1 are made by src/store/shrinks/upgrade.c.
UPDATE shrink SET element = (
  SELECT s.element FROM attempt a JOIN step s ON s.attempt = a.id AND s.number = a.steps
  WHERE a.execution = shrink.execution AND a.number = shrink.attempt);
