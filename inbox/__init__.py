"""Messages to a player. The apps above declare their own kinds."""
