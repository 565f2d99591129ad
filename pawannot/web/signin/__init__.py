"""Getting in: passwords, invitations and batch links."""
