"""How far the color study's conclusions depend on its sample and its choices."""
