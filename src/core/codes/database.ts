// The codes of the database, embedded or on a server.

export type DatabaseErrorCode =
  | 'bad-data-directory'
  | 'bad-database-url'
  | 'database-busy'
  | 'database-in-use'
  | 'database-read-only'
  | 'database-refused'
  | 'database-timeout'
  | 'database-too-new'
  | 'database-unreachable'
  | 'database-unsuitable'
  | 'disk-full'
  | 'embedded-database-failed'
  | 'login-refused'
  | 'machine-unsuitable'
  | 'server-needed';
