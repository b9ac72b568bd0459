// The codes of what only the HTTP server can meet.

export type HttpErrorCode =
  | 'answer-too-large'
  | 'bad-admin-token'
  | 'bad-body'
  | 'bad-request'
  | 'cannot-listen'
  | 'client-left'
  | 'forbidden'
  | 'key-needed'
  | 'method-not-allowed'
  | 'model-changed'
  | 'no-such-route'
  | 'queue-timeout'
  | 'rate-limited'
  | 'request-timeout'
  | 'request-too-large'
  | 'server-failed'
  | 'unsupported-media-type';
