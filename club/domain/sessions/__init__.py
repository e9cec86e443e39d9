"""A session's entries, their sealed form, and what they come to."""
