"""The `pinsim` command. Each command parses, calls the library and prints.

A command imports the library only when it runs, so that `pinsim --help` is quick.
"""
