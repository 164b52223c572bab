"""Writes the conformance suite, checks its goldens, and shows that it catches faults."""
