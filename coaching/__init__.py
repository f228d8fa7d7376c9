"""Reviews, replays, drills and fair-play notes."""
