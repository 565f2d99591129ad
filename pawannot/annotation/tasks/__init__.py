"""An annotator's work: being handed clips, answering them, and what is left."""
