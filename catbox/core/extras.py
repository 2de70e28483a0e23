"""How to add one of catbox's optional parts."""


def install_hint(extra: str) -> str:
    """The command, to be run in the folder that catbox came in. The name on PyPI is not ours."""
    return f"pip install '.[{extra}]'"
