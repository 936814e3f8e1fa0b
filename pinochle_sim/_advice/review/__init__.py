"""Judging the decisions in a hand that has been played."""
