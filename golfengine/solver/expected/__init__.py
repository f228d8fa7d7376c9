"""Expected strokes: what each move is worth to a player who counts cards but cannot see the stock.

Only `tables`, `stocks`, `values` and the two `solving` modules import NumPy, on first use.
"""
