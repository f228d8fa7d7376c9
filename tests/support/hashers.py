from django.contrib.auth.hashers import PBKDF2PasswordHasher


class OneRound(PBKDF2PasswordHasher):
    """Quick, and still reads the hashes that a release stored."""

    iterations = 1

    def must_update(self, encoded):
        return False
