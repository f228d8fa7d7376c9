"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Argon2id(Argon2PasswordHasher):
    """At OWASP's minimum. Django's own takes 100 MiB, and a whole club may sign in at once."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
