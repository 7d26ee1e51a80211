"""What each clue adds to a rank's log odds, as fitted by the benchmarks' `fit_beliefs.py`."""

HABITS = (
    (-0.35, -0.20, 0.23, 0.08, -0.18, -0.46, 0.01, 0.87),  # Set up in the back row
    (0.62, 0.18, 0.12, 0.03, 0.49, 0.38, 0.66, -2.49),  # Set up in the front row
    (-0.15, 0.09, -0.10, 0.03, 0.05, -0.03, -0.24, 0.34),  # Moves made
    (0.33, -0.12, 0.11, 0.05, -0.02, 0.32, 0.34, -1.00),  # Rows advanced
    (0.42, 0.19, 0.07, -0.13, -0.05, -0.15, 0.02, -0.36),  # Threatened a hidden ship
    (0.03, 0.23, -0.01, 0.01, 0.05, 0.02, -0.19, -0.13),  # Held fire at a hidden ship
    (-0.43, -1.40, 0.34, 0.60, 0.50, 0.60, 0.54, -0.73),  # Offered itself to a hidden ship
)
"""A column for each rank."""

ACTS = (
    (0.24, 0.64, 0.13, 0.58),  # THREATENED
    (-0.14, 0.99, 0.16, 0.06),  # APPROACHED
    (-0.26, -0.89, -0.12, -0.18),  # WITHDREW
    (0.35, -0.69, 0.15, 0.15),  # HELD_FIRE
    (-0.32, 0.05, -0.43, -0.30),  # FLED
    (0.57, -0.70, 0.47, 0.16),  # STOOD
    (1.29, 1.06, 0.85, 1.46),  # OFFERED
)
"""Towards a ship of ours that its owner knew. The columns are those of `beliefs._RELATIONS`."""

LEAN = 1.05
"""How far a set-up keeps to the lean that its announced ships have shown."""
