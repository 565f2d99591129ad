"""`pawannot demo`: a simulated study, built by the same code as a real one, on a home of its own."""
