"""What the rules ask before any job runs: the checked settings, and what each corpus holds."""
