"""Web push: who has asked for it, what is due, and the request to a push service."""
