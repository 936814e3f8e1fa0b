"""The protocol: a view and a move as lines of JSON, between pinsim and another program."""
