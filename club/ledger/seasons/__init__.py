"""Seasons and competitions: their standings, how each is ranked, and the weights of their hands."""
