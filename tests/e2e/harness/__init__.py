"""Runs the real programs on loopback, so that a test reads like a session of play."""
