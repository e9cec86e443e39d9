"""Pictures for a group chat: the night, a deal, a statement and the season, drawn from SVG templates."""
