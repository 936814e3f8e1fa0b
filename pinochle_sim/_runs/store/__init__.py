"""A run's folder: its manifest, and reading, writing and resuming it."""
