"""The survey's 330 Munsell chips, and maps drawn on their grid."""
