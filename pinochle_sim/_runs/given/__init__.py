"""Deals that fit a description: what can be said of a deal, and the search for one that fits."""
