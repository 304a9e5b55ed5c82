"""Results become cards and pictures; cards become Discord messages."""
