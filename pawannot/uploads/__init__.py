"""Folders and files brought through the browser or the API, staged and then imported."""
