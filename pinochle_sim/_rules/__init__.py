"""The rules of the game, written once as pure functions that Python and the lanes both call."""
