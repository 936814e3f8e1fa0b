"""What a calibration or an audit says: its verdict, its tables and its charts."""
