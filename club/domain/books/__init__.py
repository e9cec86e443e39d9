"""The club's entries outside its sessions, and the bills and statements that follow from them."""
