"""The SQLite file: its schema, transactions, migrations and backups."""
