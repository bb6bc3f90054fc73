-- The shrinking of an execution's failed `attempt`, packed by graphwalker/shrink.h. `candidate` is
-- the name of the execution that the client is to run, if any.
CREATE TABLE shrink (
  execution INTEGER NOT NULL,
  attempt INTEGER NOT NULL,
  candidate TEXT,
  candidate_status TEXT,
  candidate_steps INTEGER,
  state BLOB NOT NULL,
  PRIMARY KEY (execution, attempt)
);

-- How a candidate ended is noted at once, since in memory its own rows go when it is closed.
CREATE TRIGGER shrink_notes_outcome AFTER UPDATE OF status ON attempt
WHEN new.status IN ('completed', 'failed', 'unfulfillable') BEGIN
  UPDATE shrink SET candidate_status = new.status, candidate_steps = new.steps
  WHERE candidate = (SELECT name FROM execution WHERE id = new.execution)
    AND (new.status = 'failed' OR candidate_status IS NOT 'failed');
END;

CREATE TRIGGER shrink_ends AFTER DELETE ON attempt BEGIN
  DELETE FROM shrink WHERE execution = old.execution AND attempt = old.number;
END;
