"""Human labelling: studies, batches, seats and votes."""
