"""The judge: worlds, play-outs, and the networks that give a quick opinion."""
