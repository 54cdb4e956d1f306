import { INDEX_ALL_NAMES } from "./name-index.ts";

/** The archive's format. Migrations are numbered by their place here, and only ever appended. */
export const MIGRATIONS = [
  `CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

  -- A row without a record only lends its short key to messages. Every change raises the revision.
  CREATE TABLE chats (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    revision INTEGER NOT NULL,
    words TEXT,
    active INTEGER AS (record ->> 'lastEventTime') STORED,
    partner TEXT AS (record ->> 'partnerId') STORED,
    present INTEGER AS (record IS NOT NULL AND record ->> 'left' IS NOT 1) STORED,
    record TEXT
  );
  CREATE INDEX chats_by_activity ON chats (active DESC, revision, id, words, partner);
  CREATE INDEX present_chats ON chats (id, active) WHERE present;
  CREATE INDEX chats_by_revision ON chats (revision);
  CREATE TABLE people (key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, revision INTEGER NOT NULL, words TEXT, record TEXT);
  CREATE INDEX people_by_revision ON people (revision, id, words);

  -- Appended as they come. A tombstone has no text.
  CREATE TABLE messages (
    seq INTEGER PRIMARY KEY,
    chat INTEGER NOT NULL,
    id TEXT NOT NULL,
    time INTEGER NOT NULL,
    sender TEXT,
    edited INTEGER,
    deleted INTEGER NOT NULL,
    text TEXT,
    extra TEXT,
    transcript TEXT
  );
  CREATE UNIQUE INDEX messages_by_id ON messages (chat, id DESC);
  CREATE INDEX messages_by_time ON messages (chat, time DESC);
  CREATE INDEX tombstones ON messages (chat) WHERE deleted > 0;

  CREATE TABLE coverage (
    chat TEXT PRIMARY KEY,
    stretches TEXT NOT NULL,
    rechecked TEXT,
    whole_until INTEGER AS (iif(stretches ->> '$[0].from' = 0, stretches ->> '$[0].to', NULL)) STORED
  ) WITHOUT ROWID;

  CREATE VIRTUAL TABLE search USING fts5 (words, content = '', columnsize = 0, tokenize = 'ascii');
  -- A batch becomes one segment, and segments merge eight at a time.
  INSERT INTO search (search, rank) VALUES ('hashsize', 33554432), ('automerge', 8);
  -- Each word ever indexed, under the keys that its other forms look for.
  CREATE TABLE forms (key TEXT NOT NULL, word TEXT NOT NULL, PRIMARY KEY (key, word)) WITHOUT ROWID;
  -- Messages that changed after they were stored, and wait to be indexed again.
  CREATE TABLE changed (turn INTEGER PRIMARY KEY AUTOINCREMENT, seq INTEGER NOT NULL);`,

  `ALTER TABLE people ADD COLUMN status TEXT AS (record ->> 'status');
  DROP INDEX people_by_revision;
  CREATE INDEX people_by_revision ON people (revision);
  CREATE INDEX people_by_name ON people (words, id, status);
  CREATE INDEX dialogs ON chats (partner) WHERE partner IS NOT NULL;
  CREATE INDEX unread_chats ON chats (active DESC, revision) WHERE present AND record ->> 'unread' > 0;
  CREATE INDEX absent_chats ON chats (active DESC, revision) WHERE NOT present;

  -- Who has written where, which decides whom an agent can find once a chat is hidden.
  CREATE TABLE writers (person TEXT NOT NULL, chat INTEGER NOT NULL, PRIMARY KEY (person, chat)) WITHOUT ROWID;
  INSERT OR IGNORE INTO writers SELECT sender, chat FROM messages WHERE sender IS NOT NULL;

  CREATE VIRTUAL TABLE names USING fts5 (words, content = '', columnsize = 0, tokenize = 'trigram case_sensitive 1');
  ${INDEX_ALL_NAMES}`,
];
