"""What is told of deals, sessions and seasons."""
