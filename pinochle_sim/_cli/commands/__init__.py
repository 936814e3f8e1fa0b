"""A module for each command: its options, and its call to the library."""
