"""Each party's balance, and the plan of who pays whom, which every write of money keeps current."""
