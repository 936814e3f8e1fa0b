"""One neutral document for each result, and its forms in a terminal and in HTML."""
