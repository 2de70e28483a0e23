"""USB score displays: what they show, how each kind is spoken to, and how they are found."""
