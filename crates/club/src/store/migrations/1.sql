-- A BLOB is text that has been deflated. An export holds it as text.

-- `settings` are the host's, and `watch` is what the server has noted of itself.
CREATE TABLE host (token TEXT NOT NULL, settings TEXT NOT NULL DEFAULT '{}', watch TEXT NOT NULL DEFAULT '{}') STRICT;

CREATE TABLE campaigns (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    umpire_token TEXT NOT NULL UNIQUE,
    gazette_token TEXT NOT NULL UNIQUE,
    created TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    predictable INTEGER NOT NULL
) STRICT;

-- The rules and the map, which are never changed once written.
CREATE TABLE revisions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    setup BLOB NOT NULL,
    PRIMARY KEY (campaign, revision)
) STRICT;

CREATE TABLE states (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    revision INTEGER NOT NULL,
    -- The last step in the journal, and the last at which the umpire changed the campaign.
    step INTEGER NOT NULL,
    umpire_step INTEGER NOT NULL,
    state TEXT NOT NULL
) STRICT;

CREATE TABLE seats (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    token TEXT NOT NULL UNIQUE,
    player TEXT NOT NULL,
    computer INTEGER NOT NULL,
    PRIMARY KEY (campaign, seat)
) STRICT;

-- Kept apart from the state, so that the clock can find what is `due` without opening every campaign.
CREATE TABLE clocks (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    due INTEGER,
    -- It is drawn afresh at every change to the campaign, so that a page which has been kept is known to be stale.
    edition INTEGER NOT NULL,
    arrangements TEXT NOT NULL,
    timing TEXT NOT NULL
) STRICT;
CREATE INDEX clocks_by_due ON clocks (due);

CREATE TABLE co_umpires (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    token TEXT NOT NULL UNIQUE,
    person TEXT NOT NULL,
    PRIMARY KEY (campaign, person)
) STRICT;

-- Notices that have yet to arrive. One with no `next_try` has been given up on. They are not exported.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    reader INTEGER NOT NULL,
    by_mail INTEGER NOT NULL,
    step INTEGER NOT NULL,
    topic TEXT NOT NULL,
    subject TEXT NOT NULL,
    text TEXT NOT NULL,
    tries INTEGER NOT NULL DEFAULT 0,
    next_try INTEGER,
    fault TEXT,
    is_gone INTEGER NOT NULL DEFAULT 0,
    map BLOB
) STRICT;
CREATE INDEX outbox_by_reader ON outbox (campaign, reader, by_mail, id);

-- Only ever added to.
CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    step INTEGER NOT NULL,
    at TEXT NOT NULL,
    summary TEXT NOT NULL,
    entry TEXT NOT NULL,
    events BLOB NOT NULL,
    PRIMARY KEY (campaign, step)
) STRICT;

-- The state just before a step. The one at step 1 is the campaign as it began.
CREATE TABLE checkpoints (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    step INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    label TEXT NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    state BLOB NOT NULL,
    PRIMARY KEY (campaign, step)
) STRICT;

-- What has been released, in words. `reader` is a seat, or -1 for everyone.
CREATE TABLE dispatches (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number INTEGER NOT NULL,
    reader INTEGER NOT NULL,
    step INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    at TEXT NOT NULL,
    dispatch TEXT NOT NULL,
    withdrawn INTEGER NOT NULL DEFAULT 0,
    printed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (campaign, number)
) STRICT;

CREATE INDEX dispatches_by_reader ON dispatches (campaign, reader, number);

-- An issue has a `step` and the public's `knowledge`, the `truth` and the sides' `fortunes` once
-- its turn is published. Its narrative can come first.
CREATE TABLE gazette (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    step INTEGER,
    knowledge BLOB,
    truth BLOB,
    fortunes TEXT,
    narrative TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (campaign, turn)
) STRICT;

-- The umpire's picture of the map, as a JPEG in Base64.
CREATE TABLE pictures (
    campaign INTEGER PRIMARY KEY REFERENCES campaigns ON DELETE CASCADE,
    digest TEXT NOT NULL,
    base64 TEXT NOT NULL
) STRICT;

CREATE TABLE photographs (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    digest TEXT NOT NULL,
    caption TEXT NOT NULL,
    base64 TEXT NOT NULL,
    UNIQUE (digest, campaign, turn)
) STRICT;

-- Scenarios in the editor. `version` is the one in force, and `stamp` counts every change, undoings too.
-- An `upload` is a table that waits for its columns to be confirmed.
CREATE TABLE drafts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    version INTEGER NOT NULL,
    stamp INTEGER NOT NULL,
    upload BLOB
) STRICT;

CREATE TABLE draft_versions (
    draft INTEGER NOT NULL REFERENCES drafts ON DELETE CASCADE,
    version INTEGER NOT NULL,
    picture TEXT,
    toml TEXT NOT NULL,
    PRIMARY KEY (draft, version)
) STRICT;

CREATE TABLE draft_pictures (digest TEXT PRIMARY KEY, base64 TEXT NOT NULL) STRICT;
