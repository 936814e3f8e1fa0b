"""Bots and the bid hint as JavaScript modules, which run the same kernels in WebAssembly."""
