"""Advice on a bid or a position, a bid's check by simulation, and the model as JavaScript."""
