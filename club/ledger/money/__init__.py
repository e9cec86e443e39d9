"""Recording payments and costs, and reading the books."""
