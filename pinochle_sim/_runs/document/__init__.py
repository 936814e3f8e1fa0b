"""What a run says: its title, its findings, its tables and its charts."""
