"""From folders of items to the one resolved `Source`."""
