"""The home page, which draws on every other part."""
