"""What bad input raises. Every message is one plain sentence with the cause and the remedy."""


class AdvisorError(ValueError):
    """Input that the advisor cannot use."""


class NotationError(AdvisorError):
    """Text that cannot be read."""


class AmbiguousError(AdvisorError):
    """Text that can be read in more than one way."""


class IllegalError(AdvisorError):
    """A move or a position that the rules do not allow."""
