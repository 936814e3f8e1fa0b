"""A run's deals: what can be said of one, and the search for one that fits a description."""
