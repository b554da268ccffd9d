"""What the generators of the samples' art, maps and sounds share."""

from pathlib import Path

ROMS = Path(__file__).resolve().parents[3] / "roms"
