"""Scripts and stylesheets, joined when the server starts, so that a page asks for few files."""
