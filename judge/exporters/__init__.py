"""Write problems in the formats of other judges."""
