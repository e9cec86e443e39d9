"""The routes under a table's link, a file to each subject. Those in docs/phones.md are public surface."""
