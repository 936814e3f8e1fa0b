"""The bid model: its inputs, its file, and integer inference. It only predicts."""
