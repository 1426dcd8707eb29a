"""What is measured of each spoken word: its timing, its tracks and contours, and its events."""
