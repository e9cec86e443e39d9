"""The full screens. `club/tui/navigation.py` lists them."""
