"""The command line. Commands that share a file import what is theirs alone when they run."""

import gc

gc.set_threshold(30_000)  # importing makes many objects and next to no rubbish
