"""What's the time Kitty Cat?"""
