"""The table at which a person plays a match."""
