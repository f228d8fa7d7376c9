"""A club and a group, played through random steps. `tests/identity/test_story.py` tells it."""
