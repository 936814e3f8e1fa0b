"""A bot as a JavaScript module, whose rules and play are the same kernels in WebAssembly."""
