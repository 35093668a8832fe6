"""Cluster Playground as a notebook widget."""

from .report import LEFT_OUT, Grade, NotReadyError, PlaygroundError
from .widget import Playground

__all__ = ["LEFT_OUT", "Grade", "NotReadyError", "Playground", "PlaygroundError"]
