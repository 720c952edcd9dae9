"""Holds a new binary to the two promises: it answers as a release did, and opens what it stored."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
