"""Generated use of a 360° laptop, and the score of tablet mode on it."""
