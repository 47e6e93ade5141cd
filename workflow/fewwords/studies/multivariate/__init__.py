"""The studies of Friedman, Mosenzon, Slonim and Tishby (2001), and users' own graphs."""
