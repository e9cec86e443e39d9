"""The JSON export, and the JSON that commands print."""
