"""Keys and pasted text as a way into a live table. `keyboard.py` passes each key to the file for that stage."""
