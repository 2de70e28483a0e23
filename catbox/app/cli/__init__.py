"""The command line. Commands that share a file import what is theirs alone when they run."""
