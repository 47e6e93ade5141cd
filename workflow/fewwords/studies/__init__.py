"""One folder for each study: its tables, findings and figures. No study imports another."""
