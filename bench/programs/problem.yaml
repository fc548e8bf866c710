name: BombSweeper
validator_flags: float_tolerance 1e-9
