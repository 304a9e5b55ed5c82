"""Pictures, drawn to be read at a third of their size and without telling colours apart."""
