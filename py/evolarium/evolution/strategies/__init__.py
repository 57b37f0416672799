"""A module a strategy: the setting `strategy` names one of these."""
