"""Advice on a bid: for one hand, a file of them or a browser, and its check by simulation."""
