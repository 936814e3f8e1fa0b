"""How Python becomes machine code here: decorators, records, bit operations and randomness."""
