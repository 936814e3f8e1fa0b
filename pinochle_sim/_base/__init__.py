"""Errors, files, typed values, intervals, threads and child processes."""
