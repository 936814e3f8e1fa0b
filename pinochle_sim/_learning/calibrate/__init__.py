"""Fitting a bid model, and judging any estimator by what came true."""
