"""What to generate: base, oracle and PE plans, sampled futures and training mixtures."""
