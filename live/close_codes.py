"""Why the server closed a socket. docs/api.md lists the same codes."""

LOGIN_ENDED = 4401
NOT_YOURS = 4404
TOO_BIG = 4413
TOO_MANY = 4429
TRY_LATER = 4503
