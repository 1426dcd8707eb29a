"""What people read: the paper's tables, figures, the summary and the report. All are made from the CSV tables."""
