def heaviest(cards, weights):
    return max(cards, key=lambda card: weights["9JQKTA".index(card[0])])
