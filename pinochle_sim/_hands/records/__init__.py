"""Game records: a hand or a match as a text file."""
