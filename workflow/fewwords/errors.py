"""The one kind of error that is shown to users without a traceback."""


class InputError(ValueError):
    """Something the user supplied is wrong, and the message says what."""
