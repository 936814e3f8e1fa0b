"""Scripts that regenerate what is committed. Run each as `python -m scripts.NAME`."""
