"""Learning how a mat is wired and trying its parts, at a terminal or from the build page."""
