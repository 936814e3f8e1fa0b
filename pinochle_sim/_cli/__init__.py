"""The `pinsim` command. Each command declares its options, makes one call and shows the result.

The library is imported only at that call, so that `pinsim --help` is quick.
"""
