"""Stored sessions, and the evenings that they make up."""
