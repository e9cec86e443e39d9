"""What screens and dialogs are built on."""
