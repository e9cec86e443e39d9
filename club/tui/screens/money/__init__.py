"""The screens that show who pays whom."""
