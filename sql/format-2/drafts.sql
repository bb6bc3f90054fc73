-- In memory, a draft that went unused for too long: the how-manieth it was to expire. It keeps its
-- rows for a while, so that restore_revision can bring it back.
ALTER TABLE draft ADD COLUMN expired INTEGER;
