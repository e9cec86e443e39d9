"""The store. Each public function is one transaction, and no table row leaves this package."""
