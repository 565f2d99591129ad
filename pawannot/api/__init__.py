"""The REST API. Views parse, authorise, call one function and render."""
