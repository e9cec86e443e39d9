"""What chat apps put round a message: its stamp, its sender and its number."""
