"""The one error whose text is meant for the user."""


class Refusal(ValueError):
    """Names the cause and the fix. Raised inside an action, it rolls the whole action back."""


def quote(text: object) -> str:
    """A user's words as a short code span, inside which Discord renders nothing."""
    shown = " ".join(str(text).replace("`", "'").replace("<@", "<@\u200b").split())
    return f"`{shown[:59] + '…' if len(shown) > 60 else shown or ' '}`"
