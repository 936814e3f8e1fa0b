"""`bid`, `advise` and `review`, which put the judge's values in words; and `export`."""
