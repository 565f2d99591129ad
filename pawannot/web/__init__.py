"""The pages. Views parse, authorise, call one function and render."""
