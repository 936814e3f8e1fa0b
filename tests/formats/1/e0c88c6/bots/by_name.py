import importlib

habits = importlib.import_module("habits")


def play(view):
    return habits.heaviest(view.legal, range(6))
