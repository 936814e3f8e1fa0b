"""What the terminal and the page both say of each kind of result."""
