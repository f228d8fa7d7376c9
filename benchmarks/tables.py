"""Markdown tables, printed a row at a time as the figures come in."""

import os


def heading(title: str, *columns: str) -> None:
    """Every table ends with the load average, to show a run that had the machine to itself."""
    print(f"\n{title}\n\n| {' | '.join(columns)} | load |\n{'|---' * (len(columns) + 1)}|")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} | {os.getloadavg()[0]:.1f} |", flush=True)
