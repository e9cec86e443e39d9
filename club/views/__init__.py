"""Domain values drawn as lines of styled text, for the commands and the screens alike."""
