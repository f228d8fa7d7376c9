"""Matches against the computer, the ladder that they climb, and the yardstick on the daily."""
