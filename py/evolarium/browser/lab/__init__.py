"""What only the Lab calls."""
