"""A file for each kind of board, which works out its result and names its columns."""
