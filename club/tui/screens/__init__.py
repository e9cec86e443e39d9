"""One file for each screen or family of dialogs. `club/tui/routes.py` names them."""
