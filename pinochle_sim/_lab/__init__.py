"""The strategy lab: bots play the same deals from both sides, and the pair is the evidence."""
