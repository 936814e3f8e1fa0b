"""Questions put to stored runs."""
