"""Selection, species and sharing, as strategies that ask for individuals and are told their scores."""
