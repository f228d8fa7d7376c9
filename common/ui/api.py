"""What the API's routers share."""

from typing import Any

from ninja import Schema


class Problem(Schema):
    code: str
    message: str


def answers(schema: object, *statuses: int) -> dict[Any, Any]:
    """A route's responses for the OpenAPI description: its own, and the refusals."""
    refusals = frozenset({400, 401, 403, 404, 409, 413, 429, 503})
    return {**dict.fromkeys(statuses or (200,), schema), refusals: Problem}
