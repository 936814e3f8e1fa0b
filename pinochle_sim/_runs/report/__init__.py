"""A stored result as one page, with charts."""
