"""Checks a deal and turns it into transfers of water."""
