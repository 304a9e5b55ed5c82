"""What the table does. Each action is a plain function that the store runs as one transaction."""
