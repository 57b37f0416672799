"""Sharing a generation's trials among workers."""
