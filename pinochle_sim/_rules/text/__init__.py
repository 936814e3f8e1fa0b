"""The game as text: reading what people type, and writing cards, calls and rules."""
