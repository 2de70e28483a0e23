"""One file per device or back end. Each imports its library only when it is used."""
