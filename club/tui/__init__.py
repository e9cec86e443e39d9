"""The app. Screens draw domain values and forward keys; they decide nothing about water or money."""

import os

# The kitty key protocol garbles what an input method commits. Textual reads this as it is imported.
os.environ.setdefault("TEXTUAL_DISABLE_KITTY_KEY", "1")
