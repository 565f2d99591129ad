"""Calling a vision-language model through any OpenAI-compatible endpoint."""

from evaluation.vlm.endpoint import Endpoint

__all__ = ["Endpoint"]
