"""The club's players, their names and their purses."""
