// The codes of the database, embedded or on a server.

export type DatabaseErrorCode =
  | 'bad-data-directory'
  | 'bad-database-url'
  | 'database-in-use'
  | 'database-refused'
  | 'database-too-new'
  | 'database-unreachable'
  | 'database-unsuitable'
  | 'embedded-database-failed'
  | 'login-refused'
  | 'server-needed';
