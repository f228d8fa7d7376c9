"""Refusals. A service raises one; the page, the API or the socket above it shows it."""


class Refusal(Exception):
    status = 400

    def __init__(self, code: str, message: str, *, field: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.field = field


class SignInNeeded(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    """Also for what exists but is none of the caller's business."""

    status = 404

    def __init__(self, message: str) -> None:
        super().__init__("not_found", message)


class Conflict(Refusal):
    status = 409


class OverLimit(Refusal):
    status = 429

    def __init__(self, message: str) -> None:
        super().__init__("rate_limited", message)
