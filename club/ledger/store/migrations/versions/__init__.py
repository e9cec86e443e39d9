"""One file for each step. The id of a schema's last step is the `user_version` that it leaves."""
