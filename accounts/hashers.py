import os
import threading

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from games.base.database import release_connection

_cores = threading.Semaphore(os.cpu_count() or 1)


class QueueingHasher(PBKDF2PasswordHasher):
    """Django's own. A class that signs in together queues for the cores, outside the pool."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        release_connection()
        with _cores:
            return super().encode(password, salt, iterations)
