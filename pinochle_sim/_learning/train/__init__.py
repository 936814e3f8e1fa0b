"""Training the networks of `learned` and `master`."""
