"""Exercises that build NEAT piece by piece. See docs/how-to/teach-the-course.md."""

from .checking import Verdict, check, check_answer
from .exercises import EXERCISES, Exercise
from .hand_in import answers_in, hand_in

__all__ = ["EXERCISES", "Exercise", "Verdict", "answers_in", "check", "check_answer", "hand_in"]
