"""Fitting bid models and networks, and the environment for other learners."""
