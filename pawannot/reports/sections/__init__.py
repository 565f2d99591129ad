"""What each section's template shows. A page holds one section, and report.html all of them."""
