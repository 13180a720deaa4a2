"""Pictures, animations and widgets."""
