"""A club's old spreadsheets: cells from a file, then their layout, then nights or costs."""
