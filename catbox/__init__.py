"""A referee for the table game What's the time Kitty Cat?"""
