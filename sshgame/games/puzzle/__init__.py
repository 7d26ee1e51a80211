"""The daily puzzle: a Salvo position in which one fleet fits the reports."""
