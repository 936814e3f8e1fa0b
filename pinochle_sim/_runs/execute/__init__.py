"""Playing a run's chunks, on threads or on a cluster."""
