"""A block of hands played in lockstep: the table, the seats' views and the steps between them."""
