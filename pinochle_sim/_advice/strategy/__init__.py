"""A strategy card, worked out from strong play."""
