"""Numbers and tables with no game in them: intervals, number formats and users' files."""
