"""What is told of deals, nights and seasons."""
