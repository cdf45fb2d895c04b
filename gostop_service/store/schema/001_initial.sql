-- Times are milliseconds since 1970. Enums are stored by their lower-case names.

CREATE TABLE meta (
    key TEXT PRIMARY KEY,
    value BIGINT NOT NULL
) WITHOUT ROWID;

INSERT INTO meta (key, value) VALUES ('schema_version', 0), ('probes', 0), ('prunings', 0);

-- A deleted player's row stays, without a name, because the ledger and the rounds refer to it.
CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    status TEXT NOT NULL DEFAULT 'active' CHECK (status IN ('active', 'banned', 'deleted')),
    wallet BIGINT NOT NULL DEFAULT 0 CHECK (wallet >= 0),
    xp BIGINT NOT NULL DEFAULT 0,
    wins INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    draws INTEGER NOT NULL DEFAULT 0,
    best_points BIGINT NOT NULL DEFAULT 0,
    best_round TEXT NOT NULL DEFAULT '',
    last_leave_reason TEXT NOT NULL DEFAULT 'unspecified',
    refill_day INTEGER NOT NULL DEFAULT 0,
    refill_request TEXT NOT NULL DEFAULT '',
    created_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE INDEX players_by_name ON players (name, id);

CREATE INDEX banned_players ON players (status, id) WHERE status = 'banned';

-- Only SHA-256 hashes of tokens and of sign-in request ids are kept.
CREATE TABLE tokens (
    hash BLOB PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players,
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE INDEX tokens_by_player ON tokens (player_id, expires_at);

CREATE INDEX tokens_by_expiry ON tokens (expires_at);

CREATE TABLE guest_requests (
    hash BLOB PRIMARY KEY,
    player_id TEXT NOT NULL REFERENCES players,
    expires_at BIGINT NOT NULL
) WITHOUT ROWID;

CREATE INDEX guest_requests_by_player ON guest_requests (player_id);

CREATE INDEX guest_requests_by_expiry ON guest_requests (expires_at);

CREATE TABLE studio_accounts (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    player_id TEXT NOT NULL UNIQUE REFERENCES players,
    PRIMARY KEY (issuer, subject)
) WITHOUT ROWID;

-- Live tables only. The state is JSON, and holds the secret seeds. In a cluster, the owner is
-- a node's epoch, or null until a node takes the table over.
CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    owner BIGINT,
    invite_code TEXT UNIQUE,
    state TEXT NOT NULL
);

-- The part of a table that every move changes, kept narrow so that a commit touches few pages.
-- A move is one byte. A write must name the sequence that it follows.
CREATE TABLE table_progress (
    table_id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    sequence BIGINT NOT NULL,
    moves BLOB NOT NULL
) WITHOUT ROWID;

-- People's seats. The key is what keeps a player at one table.
CREATE TABLE seats (
    player_id TEXT PRIMARY KEY REFERENCES players,
    table_id TEXT NOT NULL REFERENCES tables,
    seat INTEGER NOT NULL,
    stack BIGINT NOT NULL DEFAULT 0 CHECK (stack >= 0),
    UNIQUE (table_id, seat)
) WITHOUT ROWID;

-- Tables that could not even be closed in the usual way, kept to find out why.
CREATE TABLE failed_tables (
    id TEXT PRIMARY KEY,
    state TEXT NOT NULL,
    moves BLOB NOT NULL,
    failed_at BIGINT NOT NULL
);

-- Each row takes chips from one account and gives them to another. An account is the bank, or a
-- player's wallet or stack. At most one side is a wallet, and wallet_after is its new balance.
CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE,
    reason TEXT NOT NULL,
    from_account TEXT NOT NULL,
    from_player TEXT REFERENCES players,
    to_account TEXT NOT NULL,
    to_player TEXT REFERENCES players,
    chips BIGINT NOT NULL CHECK (chips > 0),
    wallet_after BIGINT,
    table_id TEXT,
    round_number INTEGER,
    at BIGINT NOT NULL
);

CREATE INDEX ledger_by_payer ON ledger (from_player, id);

CREATE INDEX ledger_by_payee ON ledger (to_player, id);

-- Every option spelled out as JSON. The id is from its hash.
CREATE TABLE rule_sets (
    id BIGINT PRIMARY KEY,
    rules TEXT NOT NULL
) WITHOUT ROWID;

-- Rounds that are over. seats has a byte for each seat in the deal, and cuts has each cut after
-- its seat and its length. A void round was cut short when its table was closed.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    number INTEGER NOT NULL,
    rule_set BIGINT NOT NULL REFERENCES rule_sets,
    stake BIGINT NOT NULL,
    private BOOLEAN NOT NULL,
    seats BLOB NOT NULL,
    dealer INTEGER,
    carry INTEGER NOT NULL,
    commitment BLOB NOT NULL,
    seed BLOB NOT NULL,
    cuts BLOB NOT NULL,
    stacked_deal BLOB,
    moves BLOB NOT NULL,
    void BOOLEAN NOT NULL,
    ended_at BIGINT NOT NULL,
    UNIQUE (table_id, number)
);

CREATE INDEX rounds_by_end ON rounds (ended_at);

-- One row for each seat dealt in. A bot has a level and no player.
CREATE TABLE round_seats (
    round_id BIGINT NOT NULL REFERENCES rounds ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id TEXT REFERENCES players,
    bot TEXT,
    start_stack BIGINT NOT NULL,
    outcome TEXT NOT NULL,
    points BIGINT NOT NULL,
    chips BIGINT NOT NULL,
    xp INTEGER NOT NULL,
    PRIMARY KEY (round_id, seat)
) WITHOUT ROWID;

CREATE INDEX round_seats_by_player ON round_seats (player_id, round_id);

-- The leaderboards. Week 0 is all time, and week 1 began on Monday, 5 January 1970.
CREATE TABLE standings (
    player_id TEXT NOT NULL REFERENCES players,
    week INTEGER NOT NULL,
    xp BIGINT NOT NULL,
    chips_won BIGINT NOT NULL,
    PRIMARY KEY (player_id, week)
) WITHOUT ROWID;

CREATE INDEX standings_by_xp ON standings (week, xp, player_id);

CREATE INDEX standings_by_chips_won ON standings (week, chips_won, player_id);

-- What the rounds that retention has deleted came to, so that the books can still be proved.
CREATE TABLE pruned_totals (
    player_id TEXT PRIMARY KEY REFERENCES players,
    xp BIGINT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    chips BIGINT NOT NULL,
    best_points BIGINT NOT NULL
) WITHOUT ROWID;

CREATE TABLE pruned_standings (
    week INTEGER NOT NULL,
    player_id TEXT NOT NULL REFERENCES players,
    xp BIGINT NOT NULL,
    chips_won BIGINT NOT NULL,
    PRIMARY KEY (week, player_id)
) WITHOUT ROWID;

-- Tables with a stake whose rounds are deleted up to last_round. The ledger still names them.
CREATE TABLE pruned_tables (
    id TEXT PRIMARY KEY,
    stake BIGINT NOT NULL,
    last_round INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE admin_log (
    id INTEGER PRIMARY KEY,
    at BIGINT NOT NULL,
    operator TEXT NOT NULL,
    address TEXT NOT NULL,
    method TEXT NOT NULL,
    request TEXT NOT NULL,
    result TEXT NOT NULL DEFAULT ''
);

-- PostgreSQL only. A node gets a new epoch each time that it starts or regains the database.
-- The summary is JSON: its load, and its part of the lobby.
CREATE TABLE nodes (
    epoch INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    host TEXT NOT NULL,
    lease_until TIMESTAMPTZ NOT NULL,
    last_commit BIGINT NOT NULL DEFAULT 0,
    summary TEXT NOT NULL DEFAULT '{}'
) WITH (fillfactor = 10);

-- PostgreSQL only.
ALTER TABLE tables ADD FOREIGN KEY (owner) REFERENCES nodes ON DELETE SET NULL;

-- PostgreSQL only.
CREATE INDEX tables_by_owner ON tables (owner);

-- PostgreSQL only. Room in each page lets a move rewrite its row without touching the index.
ALTER TABLE table_progress SET (fillfactor = 50);

-- PostgreSQL only.
ALTER TABLE tables SET (fillfactor = 50);

-- PostgreSQL only. Nodes cache tokens, and learn here which to drop.
CREATE TABLE revocations (
    id INTEGER PRIMARY KEY,
    player_id TEXT NOT NULL,
    token_hash BLOB NOT NULL,
    banned BOOLEAN NOT NULL,
    at TIMESTAMPTZ NOT NULL DEFAULT clock_timestamp()
);

-- PostgreSQL only. Whoever can read this can change the books anyway.
CREATE TABLE cluster AS SELECT gen_random_uuid()::text || gen_random_uuid()::text AS secret;
