"""The club's SQLite ledger. A function that takes a `Ledger` is one transaction, or joins the one that is open."""
