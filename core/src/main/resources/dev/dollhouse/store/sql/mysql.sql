-- Dollhouse tables for MariaDB and MySQL. Times are milliseconds since the epoch.

CREATE TABLE IF NOT EXISTS dollhouse_entry (
  id VARCHAR(40) PRIMARY KEY,
  namespace VARCHAR(64) NOT NULL,
  block VARCHAR(100) NOT NULL,
  expires_at BIGINT NOT NULL,
  generation BIGINT NOT NULL,
  log_position BIGINT NOT NULL,
  bytes INTEGER NOT NULL,
  content LONGBLOB NOT NULL,
  INDEX dollhouse_entry_expiry (expires_at),
  INDEX dollhouse_entry_size (namespace, expires_at, bytes)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS dollhouse_log (
  namespace VARCHAR(64) PRIMARY KEY,
  generation BIGINT NOT NULL,
  head BIGINT NOT NULL,
  server_run VARCHAR(100) NOT NULL,
  expires_at BIGINT NOT NULL
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

-- These rows expire with their log.
CREATE TABLE IF NOT EXISTS dollhouse_purge (
  namespace VARCHAR(64) NOT NULL,
  id VARCHAR(40) NOT NULL,
  log_position BIGINT NOT NULL,
  content LONGBLOB NOT NULL,
  PRIMARY KEY (namespace, id),
  INDEX dollhouse_purge_order (namespace, log_position)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;

CREATE TABLE IF NOT EXISTS dollhouse_schedule (
  namespace VARCHAR(64) NOT NULL,
  id VARCHAR(64) NOT NULL,
  expires_at BIGINT NOT NULL,
  checksum BIGINT NOT NULL,
  content LONGBLOB NOT NULL,
  PRIMARY KEY (namespace, id)
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;
