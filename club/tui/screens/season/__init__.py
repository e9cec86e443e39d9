"""The season's standings, one player's page, and the list of players."""
