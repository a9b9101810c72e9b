-- Dollhouse tables for PostgreSQL. Times are milliseconds since the epoch.

CREATE TABLE IF NOT EXISTS dollhouse_entry (
  id VARCHAR(40) PRIMARY KEY,
  namespace VARCHAR(64) NOT NULL,
  block VARCHAR(100) NOT NULL,
  expires_at BIGINT NOT NULL,
  generation BIGINT NOT NULL,
  log_position BIGINT NOT NULL,
  bytes INTEGER NOT NULL,
  content BYTEA NOT NULL
);
CREATE INDEX IF NOT EXISTS dollhouse_entry_expiry ON dollhouse_entry (expires_at);
CREATE INDEX IF NOT EXISTS dollhouse_entry_size ON dollhouse_entry (namespace, expires_at, bytes);

CREATE TABLE IF NOT EXISTS dollhouse_log (
  namespace VARCHAR(64) PRIMARY KEY,
  generation BIGINT NOT NULL,
  head BIGINT NOT NULL,
  server_run VARCHAR(100) NOT NULL,
  expires_at BIGINT NOT NULL
);

-- These rows expire with their log.
CREATE TABLE IF NOT EXISTS dollhouse_purge (
  namespace VARCHAR(64) NOT NULL,
  id VARCHAR(40) NOT NULL,
  log_position BIGINT NOT NULL,
  content BYTEA NOT NULL,
  PRIMARY KEY (namespace, id)
);
CREATE INDEX IF NOT EXISTS dollhouse_purge_order ON dollhouse_purge (namespace, log_position);

CREATE TABLE IF NOT EXISTS dollhouse_schedule (
  namespace VARCHAR(64) NOT NULL,
  id VARCHAR(64) NOT NULL,
  expires_at BIGINT NOT NULL,
  checksum BIGINT NOT NULL,
  content BYTEA NOT NULL,
  PRIMARY KEY (namespace, id)
);
