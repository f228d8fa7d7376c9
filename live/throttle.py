"""A limit on how often something may happen, kept in memory."""

import time


class Throttle:
    """Allows `burst` uses at once, and earns them back at `per_second`."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted_at = float(burst), time.monotonic()
        self.refused = 0

    def allow(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * self._per_second
        self._left, self._counted_at = min(self._left + earned, self._burst), now
        if self._left < 1:
            self.refused += 1
            return False
        self._left -= 1
        return True
