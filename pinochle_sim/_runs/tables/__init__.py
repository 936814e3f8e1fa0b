"""What a run tallies and stores: its counts, its rows and its three summary tables."""
