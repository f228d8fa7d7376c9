"""What is done to a whole person: renaming, merging, hiding, exporting and deleting."""
