"""Made-up players for an empty server. Their rounds are played move by move through the engine."""
