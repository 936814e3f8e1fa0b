"""What a command prints, as text and as JSON, in a module of the same name."""
