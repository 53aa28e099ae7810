"""Commands for developers. They may use the tests' helpers, and the site never imports them."""
