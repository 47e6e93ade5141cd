"""The color naming study of Zaslavsky, Kemp, Regier and Tishby (2018)."""
