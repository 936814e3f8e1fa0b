"""Drive one hand yourself: North always makes its first legal move, and the rest are bots."""

import pinochle_sim as ps

game = ps.Game(seed=1)
while not game.over:
    view = game.view()
    game.apply(view.legal[0] if view.seat == "N" else ps.ask("standard", view))

result = game.result()
print(f"{result['bidder']} bid {result['bid']}: NS {result['score_ns']}, EW {result['score_ew']}")
