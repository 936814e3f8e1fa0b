"""Exact odds of the deal, by counting."""
