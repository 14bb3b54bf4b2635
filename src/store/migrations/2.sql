-- The version of the rules under which the campaign was played on from there.
ALTER TABLE checkpoints ADD COLUMN rules INTEGER NOT NULL DEFAULT 1;
