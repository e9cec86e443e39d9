"""Adding what a file or another ledger has, and nothing twice."""
