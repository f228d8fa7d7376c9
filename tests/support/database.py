"""A running server's database, reached from outside it."""

import sqlite3
from contextlib import closing

import psycopg


def connect(server):
    if url := server.environment.get("DATABASE_URL"):
        return closing(psycopg.connect(url, autocommit=True))
    path = server.folder / "golfsite.sqlite3"
    return closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def query(server, sql):
    with connect(server) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None
