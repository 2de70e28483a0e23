"""Playing cards at the keyboard."""
