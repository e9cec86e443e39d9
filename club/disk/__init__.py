"""This computer's files and services: the data folder, safe saving, the log, the clipboard and the picture viewer."""
