"""Backups that any database, and any later release, can restore.

A backup is gzipped JSON, a value a line: a Header, then each Table followed by its rows as
lists, then an End. Rows have the shape that the header's migrations give them.
"""
