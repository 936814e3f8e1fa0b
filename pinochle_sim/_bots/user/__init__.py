"""Loading and calling the bots that users write."""
