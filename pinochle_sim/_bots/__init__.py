"""The built-in bots. Each is five kernels that read a block of views and write answers."""
