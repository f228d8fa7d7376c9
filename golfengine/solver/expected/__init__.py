"""Expected strokes: what each move is worth to a player who counts cards but cannot see the stock.

Only `tables`, `stocks` and `values` import NumPy, and they are loaded on first use.
"""
