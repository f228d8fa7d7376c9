"""Room for deep calls, which spares a test of Django's pages up to a fifth of its time."""


def reserve(*functions):
    """For whatever these call.

    CPython keeps frames in blocks of 16 kB, and maps and unmaps a block each time that the calls
    cross into it. A frame that is too large for one gets a block with as much again to spare.
    """
    for function in functions:
        function.__code__ = function.__code__.replace(co_stacksize=2**14)
