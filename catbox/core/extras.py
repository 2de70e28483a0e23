"""How to add one of catbox's optional parts."""


def install_hint(extra: str) -> str:
    """The command that installs an extra from catbox's folder. The name on PyPI is not ours."""
    return f"pip install '.[{extra}]'"
