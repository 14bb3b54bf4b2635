-- The version of the rules under which the campaign was played on from there.
ALTER TABLE checkpoints ADD COLUMN rules INTEGER NOT NULL DEFAULT 1;
-- How many turns each seat had missed by then.
ALTER TABLE checkpoints ADD COLUMN missed TEXT NOT NULL DEFAULT '[]';

-- The map and seats that a step speaks of, which going back may since have taken away.
ALTER TABLE journal ADD COLUMN revision INTEGER NOT NULL DEFAULT 1;
UPDATE journal SET revision = (SELECT revision FROM states WHERE states.campaign = journal.campaign);

-- What going back has undone, and will give again.
ALTER TABLE states ADD COLUMN kept TEXT NOT NULL DEFAULT '{"stops":[],"unfit":[]}';

-- Players whose joining has been undone. One who joins again has his old link.
CREATE TABLE former_seats (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    commander TEXT NOT NULL,
    token TEXT NOT NULL UNIQUE,
    player TEXT NOT NULL,
    computer INTEGER NOT NULL,
    PRIMARY KEY (campaign, commander)
) STRICT;

-- A notice about the running of the campaign comes of no step, and so is never withdrawn.
UPDATE dispatches SET step = 0 WHERE json_valid(dispatch) AND dispatch ->> 'kind' = 'notice' AND (
    dispatch ->> 'clause' IS NULL AND dispatch ->> 'text' NOT LIKE 'The umpire %'
    OR dispatch ->> 'text' LIKE 'The umpire has gone back to an earlier step%'
);
CREATE INDEX dispatches_withdrawn ON dispatches (campaign) WHERE withdrawn;
CREATE INDEX dispatches_mail ON dispatches (campaign, number)
    WHERE json_valid(dispatch) AND dispatch ->> 'kind' IN ('letter', 'proclamation', 'thread');

-- It passed between the umpire and an earlier player of that seat, and the present one does not see it.
ALTER TABLE dispatches ADD COLUMN is_predecessors INTEGER NOT NULL DEFAULT 0;
UPDATE dispatches SET is_predecessors = 1 WHERE json_valid(dispatch) AND dispatch ->> 'kind' = 'thread' AND EXISTS (
    SELECT 1 FROM dispatches AS later
    WHERE later.campaign = dispatches.campaign AND later.reader = dispatches.reader AND later.number > dispatches.number
        AND json_valid(later.dispatch) AND later.dispatch ->> 'text' = 'A briefing for the new commander.'
);

-- The replies by post that have been taken. `sent` is in seconds, and `digest` is that of the orders as they were written.
-- A row with an empty digest tells when orders were entered in some other way.
CREATE TABLE replies (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    message_id TEXT,
    sent INTEGER,
    digest TEXT NOT NULL,
    is_all_letters INTEGER NOT NULL
) STRICT;
CREATE INDEX replies_by_campaign ON replies (campaign);

ALTER TABLE clocks DROP COLUMN edition;

-- The turn has been played again with other results since its narrative was written.
ALTER TABLE gazette ADD COLUMN is_outdated INTEGER NOT NULL DEFAULT 0;

-- Links that have been replaced or revoked, which no import may bring back.
CREATE TABLE dead_links (token TEXT PRIMARY KEY ON CONFLICT IGNORE) STRICT;
CREATE TRIGGER seat_relinked AFTER UPDATE OF token ON seats WHEN old.token != new.token
BEGIN INSERT INTO dead_links VALUES (old.token); END;
CREATE TRIGGER desk_relinked AFTER UPDATE OF umpire_token ON campaigns WHEN old.umpire_token != new.umpire_token
BEGIN INSERT INTO dead_links VALUES (old.umpire_token); END;
CREATE TRIGGER gazette_relinked AFTER UPDATE OF gazette_token ON campaigns WHEN old.gazette_token != new.gazette_token
BEGIN INSERT INTO dead_links VALUES (old.gazette_token); END;
CREATE TRIGGER co_umpire_revoked AFTER DELETE ON co_umpires WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = old.campaign)
BEGIN INSERT INTO dead_links VALUES (old.token); END;
CREATE TRIGGER co_umpire_kept AFTER INSERT ON co_umpires
BEGIN DELETE FROM dead_links WHERE token = new.token; END;

-- Each time that somebody has learnt that a battle is to be fought, or how it ended. `readers` is an audience.
CREATE TABLE games (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    step INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    readers TEXT NOT NULL,
    game TEXT NOT NULL
) STRICT;
CREATE INDEX games_by_campaign ON games (campaign);

-- What a seat, or with -1 the umpire, has sent the gazette from a battle's table.
CREATE TABLE battle_stories (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    battle TEXT NOT NULL,
    author INTEGER NOT NULL,
    words TEXT NOT NULL,
    digest TEXT,
    base64 TEXT,
    PRIMARY KEY (campaign, battle, author)
) STRICT;
CREATE INDEX battle_stories_by_digest ON battle_stories (digest);

-- The link by which newcomers join a campaign, for as long as it is open.
CREATE TABLE invitations (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    token TEXT NOT NULL UNIQUE
) STRICT;
CREATE TRIGGER invitation_closed AFTER DELETE ON invitations WHEN EXISTS (SELECT 1 FROM campaigns WHERE id = old.campaign)
BEGIN INSERT INTO dead_links VALUES (old.token); END;

-- The digest of a photograph that goes with a notice.
ALTER TABLE outbox ADD COLUMN photograph TEXT;
