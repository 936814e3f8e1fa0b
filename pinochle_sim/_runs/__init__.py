"""A run is numbered chunks, each a pure function of the plan, giving rows and tallies that add."""
