"""The stack of CSS, Sass and Tailwind."""
