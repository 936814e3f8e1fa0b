"""Files of hands that users bring, read as people really save them."""
