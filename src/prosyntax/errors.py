"""The two ways in which input can be wrong."""


class InputError(Exception):
    """A mistake that the user must fix. It stops the run and is shown without a traceback."""


class Unusable(Exception):
    """One file or sentence cannot be used. It is left out, and the message is its reason."""
