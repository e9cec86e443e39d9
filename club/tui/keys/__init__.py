"""Keys on their way from the terminal to a screen."""
