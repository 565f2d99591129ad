"""Folders sent from a browser or a script, staged until they can be imported whole."""
