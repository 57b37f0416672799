"""What each chapter's figures call."""
