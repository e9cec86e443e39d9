"""What the ledger and the formats both need from the file system."""
