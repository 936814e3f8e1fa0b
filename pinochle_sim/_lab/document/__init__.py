"""What a comparison and a sweep say: their findings, their tables and their charts."""
