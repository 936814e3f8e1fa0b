"""Auctions outside a run: typed ones, forced ones, and the deals that fit some calls."""
