"""What a file or another ledger brings, and how it compares with what is stored."""
