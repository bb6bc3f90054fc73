-- One row, which ties a log to the state of the file that it continues. src/store/stamp.c finds it
-- by its bytes, so its shape is part of the format.
CREATE TABLE log_stamp (label TEXT NOT NULL, previous TEXT NOT NULL, latest TEXT NOT NULL);
INSERT INTO log_stamp
VALUES ('log stamp', hex(zeroblob(13)), printf('%010d%.15s.', 1, hex(randomblob(8))));
